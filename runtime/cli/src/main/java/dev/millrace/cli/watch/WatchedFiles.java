package dev.millrace.cli.watch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The project's code and settings, as they were when they were last loaded. */
final class WatchedFiles {
  private final FolderEvents events;
  private final Supplier<Collection<Path>> files;
  private final Duration pause;
  private final Set<Path> outputs = new HashSet<>();
  private Map<Path, Object> loaded = Map.of();

  /** Files count as saved once they have stayed the same for the {@code pause}. */
  WatchedFiles(FolderEvents events, Supplier<Collection<Path>> files, Duration pause) {
    this.events = events;
    this.files = files;
    this.pause = pause;
  }

  /** Leaves out a file or folder that runs write, which may lie on the project's class path. */
  void ignore(Path output) {
    outputs.add(output);
  }

  /** The name of a file that is new, changed or gone. */
  Optional<String> change() {
    return difference(loaded, look());
  }

  /** Waits for a save that is under way, and returns whether the project must be loaded anew. */
  boolean takeChanges() throws InterruptedException {
    Map<Path, Object> before = loaded;
    for (Map<Path, Object> now = look(); difference(loaded, now).isPresent(); now = look()) {
      loaded = now;
      Thread.sleep(pause.toMillis());
    }
    return !loaded.equals(before);
  }

  private Optional<String> difference(Map<Path, Object> one, Map<Path, Object> other) {
    return Stream.concat(other.keySet().stream(), one.keySet().stream())
        .filter(file -> !Objects.equals(one.get(file), other.get(file)))
        .filter(file -> outputs.stream().noneMatch(file::startsWith))
        .map(file -> String.valueOf(file.getFileName()))
        .findFirst();
  }

  private Map<Path, Object> look() {
    Map<Path, Object> stamps = new TreeMap<>();
    for (Path file : files.get()) {
      if (outputs.stream().noneMatch(file::startsWith)) {
        events.follow(file.getParent());
        stamps.put(file, stamp(file));
      }
    }
    return stamps;
  }

  private static Object stamp(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(found.size(), found.lastModifiedTime(), found.fileKey());
    } catch (IOException e) {
      return e.toString();
    }
  }
}
