package dev.millrace.cli.project;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Works out what is on class paths. */
public final class ClassPaths {
  private ClassPaths() {}

  /** The jar or class folder from which a class was loaded. */
  public static Path homeOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Each jar in a folder, or else the path itself. */
  public static List<Path> jars(Path path) {
    return Files.isDirectory(path) ? filesBelow(path, 1, ".jar") : List.of(path);
  }

  /** The files whose names end in this way, in a fixed order, leaving out hidden ones. */
  static List<Path> filesBelow(Path folder, int depth, String ending) {
    try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(ending) && Files.isRegularFile(file))
          .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new UsageException("Cannot list " + folder + ": " + e.getMessage(), e);
    }
  }

  /** Text that changes whenever a jar or a class in these places does. */
  public static String stamp(List<Path> entries) {
    StringBuilder stamp = new StringBuilder();
    for (Path entry : entries) {
      for (Path path :
          Files.isDirectory(entry)
              ? filesBelow(entry, Integer.MAX_VALUE, ".class")
              : List.of(entry)) {
        File file = path.toFile();
        stamp.append(path).append(' ').append(file.length());
        stamp.append(' ').append(file.lastModified()).append('\n');
      }
    }
    return stamp.toString();
  }

  /** Reads each class file of a folder or a jar. */
  static void forEachClass(Path entry, Consumer<byte[]> reader) {
    try {
      if (Files.isDirectory(entry)) {
        for (Path file : filesBelow(entry, Integer.MAX_VALUE, ".class")) {
          reader.accept(Files.readAllBytes(file));
        }
        return;
      }
      try (ZipFile jar = new ZipFile(entry.toFile())) {
        for (ZipEntry file : Collections.list(jar.entries())) {
          if (file.getName().endsWith(".class")) {
            try (InputStream bytes = jar.getInputStream(file)) {
              reader.accept(bytes.readAllBytes());
            }
          }
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException("Cannot read the classes in " + entry + ": " + e.getMessage(), e);
    }
  }

  static URL[] urls(List<Path> entries) {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      try {
        urls[i] = entries.get(i).toUri().toURL();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return urls;
  }
}
