package dev.millrace.runtime.source.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.source.option.SourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the symbolic links in a local folder from bringing any file in twice. */
final class Links {
  private Links() {}

  /** Whether a link, {@code path} below the source's folder, leads to a folder on its own way. */
  static boolean leadsBack(Path link, String path) throws IOException {
    Path target = link.toRealPath();
    Path above = link;
    for (int level = Path.of(path).getNameCount(); level > 0; level--) {
      above = requireNonNull(above.getParent());
      if (above.toRealPath().startsWith(target)) {
        return true;
      }
    }
    return false;
  }

  static void requireTarget(String alias, Path link) throws IOException {
    if (!Files.exists(link)) {
      throw new SourceException(
          alias,
          link
              + " is a link to "
              + Files.readSymbolicLink(link)
              + ", which does not exist. Fix or remove the link, or leave it out with a glob.");
    }
  }

  /** The files without those that are only another name for one of the others. */
  static List<ListedFile> withoutAliases(String alias, Path folder, List<ListedFile> files)
      throws IOException {
    Path root = folder.toRealPath();
    Set<Path> listed = new HashSet<>();
    for (ListedFile file : files) {
      listed.add(root.resolve(file.relativePath()));
    }
    Map<Path, ListedFile> byTarget = new HashMap<>();
    List<ListedFile> kept = new ArrayList<>();
    List<ListedFile> aliases = new ArrayList<>();
    for (ListedFile file : files) {
      Path path = root.resolve(file.relativePath());
      if (leadsToOneOf(listed, path)) {
        aliases.add(file);
      } else {
        ListedFile other = byTarget.put(path.toRealPath(), file);
        if (other != null) {
          throw unclear(alias, other, file);
        }
        kept.add(file);
      }
    }
    for (ListedFile file : aliases) {
      ListedFile own = requireNonNull(byTarget.get(root.resolve(file.relativePath()).toRealPath()));
      // In another partition, the same file stands for other rows.
      if (!own.partitions().entrySet().containsAll(file.partitions().entrySet())) {
        throw unclear(alias, own, file);
      }
    }
    return kept;
  }

  private static boolean leadsToOneOf(Set<Path> listed, Path start) throws IOException {
    Path step = start;
    while (true) {
      step = requireNonNull(step.getParent()).toRealPath().resolve(step.getFileName());
      if (!step.equals(start) && listed.contains(step)) {
        return true;
      } else if (!Files.isSymbolicLink(step)) {
        return false;
      }
      step = step.resolveSibling(Files.readSymbolicLink(step));
    }
  }

  /** Stores that keep equal files once, such as git-annex, link them like this on purpose. */
  private static SourceException unclear(String alias, ListedFile first, ListedFile second) {
    return new SourceException(
        alias,
        first.entry().location()
            + " and "
            + second.entry().location()
            + " are the same file, by a symbolic link. To read its rows once, remove a link or leave it out with a glob. To read them twice, make it a copy.");
  }
}
