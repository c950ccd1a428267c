package dev.millrace.cli.watch;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.cli.console.Wording;
import dev.millrace.runtime.source.SourceWatcher;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.file.UnfinishedFiles;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of one source's files are whole: those that were renamed into place, and those that
 * have not changed for the source's {@code settleSeconds}. A new file that is not whole yet is left
 * out, so that it holds up no other.
 */
final class Arrivals implements SourceWatcher.WholeFiles {
  /** Time for a write's event to arrive, and for the file system's clock to take a step. */
  private static final long GRACE_MILLIS = 20;

  /** The source cannot be read yet, as leaving out this file would look like a loss of rows. */
  static final class Unfinished extends MillraceException {
    private Unfinished(String alias, Location file) {
      super(
          "Cannot read source '%s': %s is still being written. A name that ends in .tmp is ignored until the file is renamed."
              .formatted(alias, file));
    }
  }

  /** A file that has been as it is now since a time. */
  private record Sighting(Location.Entry entry, Instant since, boolean isWhole) {}

  private final FolderEvents events;
  private final Consumer<String> notices;
  private Map<Location, Sighting> sightings = Map.of();

  /** The files that a run may have read, or that may take the place of such a file. */
  private @Nullable Set<Location> needed;

  Arrivals(FolderEvents events, Consumer<String> notices) {
    this.events = events;
    this.notices = notices;
  }

  @Override
  public synchronized List<ListedFile> among(
      String alias, SourceOptions options, List<ListedFile> listed) throws IOException {
    sight(listed, options.settleTime());
    if (needed == null || !sightings.keySet().containsAll(needed)) {
      needed = new HashSet<>(sightings.keySet());
    }
    List<ListedFile> whole = new ArrayList<>();
    for (ListedFile file : listed) {
      Location location = file.entry().location();
      if (requireNonNull(sightings.get(location)).isWhole()) {
        whole.add(file);
        needed.add(location);
      } else if (needed.contains(location)) {
        throw new Unfinished(alias, location);
      }
    }
    return whole;
  }

  private void sight(List<ListedFile> listed, Duration settleTime) throws IOException {
    Instant now = Instant.now();
    Map<Location, Sighting> next = new HashMap<>();
    boolean hasPaused = false;
    List<Path> begun = new ArrayList<>();
    for (ListedFile file : listed) {
      Location.Entry entry = file.entry();
      Sighting earlier = sightings.get(entry.location());
      boolean isSame = earlier != null && earlier.entry().equals(entry);
      Path path = entry.location().localPath().orElse(null);
      if (path == null || (isSame && requireNonNull(earlier).isWhole())) {
        // An object store shows a file only once it is whole.
        next.put(entry.location(), new Sighting(entry, now, true));
        continue;
      }
      events.follow(path.getParent());
      if (!isSame && !hasPaused) {
        UnfinishedFiles.pause(GRACE_MILLIS);
        hasPaused = true;
      }
      // Another machine's clock may have set the file's time, so what was seen here comes first.
      Instant since =
          earlier == null
              ? Collections.min(List.of(Instant.ofEpochMilli(entry.modified()), now))
              : isSame ? earlier.since() : now;
      Instant quietSince = events.lastWrite(path).filter(since::isBefore).orElse(since);
      boolean isWhole =
          (!quietSince.plus(settleTime).isAfter(Instant.now()) || wasRenamed(file, path))
              && entry.location().stat().equals(Optional.of(entry));
      if (!isWhole && (earlier == null || earlier.isWhole())) {
        begun.add(path);
      }
      next.put(entry.location(), new Sighting(entry, since, isWhole));
    }
    sightings = next;
    if (!begun.isEmpty()) {
      notices.accept(
          "Waiting for %s%s to stay unchanged for %s"
              .formatted(
                  begun.get(0),
                  begun.size() == 1 ? "" : " and " + Wording.count(begun.size() - 1, "other file"),
                  Wording.duration(settleTime)));
    }
  }

  /** Whether the file got its place after its content, by its own name or by a folder's. */
  private boolean wasRenamed(ListedFile file, Path path) throws IOException {
    if (file.entry().size() == 0 || events.lastWrite(path).isPresent()) {
      return false;
    } else if (events.isUnwritten(path)) {
      return true;
    } else if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return false;
    }
    try {
      // A rename sets the time of the last change of status, and leaves that of the last write.
      FileTime written = Files.getLastModifiedTime(path);
      int depth = Path.of(file.relativePath()).getNameCount();
      for (Path part : Stream.iterate(path, Path::getParent).limit(depth).toList()) {
        FileTime changed = (FileTime) Files.getAttribute(part, "unix:ctime");
        if (changed.compareTo(written) > 0
            && changed.compareTo(Files.getLastModifiedTime(part)) > 0) {
          return true;
        }
      }
      return false;
    } catch (NoSuchFileException gone) {
      return false;
    }
  }
}
