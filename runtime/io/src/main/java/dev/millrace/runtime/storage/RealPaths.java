package dev.millrace.runtime.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Compares local paths, which need not exist, through their symbolic links. */
public final class RealPaths {
  private RealPaths() {}

  /** The paths below the folder of the file and, if it is a link, of what it leads to. */
  public static Stream<Path> below(Path folder, Path file) throws IOException {
    Path root = real(folder);
    Path parent = file.getParent();
    return Stream.of(real(file), parent == null ? file : real(parent).resolve(file.getFileName()))
        .filter(target -> target.startsWith(root))
        .map(root::relativize);
  }

  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return Files.exists(path) || parent == null
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }
}
