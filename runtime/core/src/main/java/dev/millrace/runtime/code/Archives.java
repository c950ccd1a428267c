package dev.millrace.runtime.code;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Hashes what jars and class folders hold, wherever they lie and whenever they were made. */
final class Archives {
  private final Map<Path, SortedMap<String, String>> jars = new HashMap<>();
  private final Map<Path, String> files = new HashMap<>();

  int size(Path jar) {
    return entries(jar).size();
  }

  /** A hash of the names and contents of the entries that are wanted. */
  String hash(Path jarOrFolder, Predicate<String> wanted) {
    Digest digest = new Digest();
    if (Files.isDirectory(jarOrFolder)) {
      try (Stream<Path> found = Files.walk(jarOrFolder, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : found.filter(Files::isRegularFile).sorted().toList()) {
          String name = jarOrFolder.relativize(file).toString().replace(File.separatorChar, '/');
          if (wanted.test(name)) {
            digest.add(name).add(files.computeIfAbsent(file, Archives::content));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    } else {
      entries(jarOrFolder)
          .forEach(
              (name, content) -> {
                if (wanted.test(name)) {
                  digest.add(name).add(content);
                }
              });
    }
    return digest.finish();
  }

  private static String content(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      return file.toString().endsWith(".class")
          ? new Digest().add(ClassFiles.withoutLines(bytes.readAllBytes())).finish()
          : new Digest().add(bytes).finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A jar's index has each entry's checksum, so nothing is unpacked. */
  private SortedMap<String, String> entries(Path jar) {
    return jars.computeIfAbsent(
        jar,
        key -> {
          SortedMap<String, String> entries = new TreeMap<>();
          try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
              entries.put(entry.getName(), entry.getCrc() + ":" + entry.getSize());
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return entries;
        });
  }
}
