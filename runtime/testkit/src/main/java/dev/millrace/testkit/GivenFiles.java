package dev.millrace.testkit;

import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The sources that a test gives as files, each in a temporary folder of its own. */
final class GivenFiles implements AutoCloseable {
  /** Opens a file's content. */
  interface Content {
    InputStream open() throws IOException;
  }

  private final Map<String, Path> folders = new HashMap<>();

  /** By the source's alias. */
  Map<String, Path> folders() {
    return Collections.unmodifiableMap(folders);
  }

  void put(String source, String name, Content content) {
    try (InputStream bytes = content.open()) {
      if (!folders.containsKey(source)) {
        folders.put(source, Files.createTempDirectory("millrace-kit-"));
      }
      Files.copy(bytes, prepared(source, name), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void move(String source, String name, String newName) {
    try {
      Files.move(existing(source, name), prepared(source, newName));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void remove(String source, String name) {
    try {
      Files.delete(existing(source, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path existing(String source, String name) {
    Path file = file(source, name);
    if (!Files.isRegularFile(file)) {
      throw new AssertionError("The source '%s' has no file '%s'.".formatted(source, name));
    }
    return file;
  }

  private Path prepared(String source, String name) throws IOException {
    Path file = file(source, name);
    Files.createDirectories(file.getParent());
    return file;
  }

  private Path file(String source, String name) {
    Path folder = folders.get(source);
    if (folder == null) {
      throw new AssertionError(
          "The source '%s' has no files. Call givenFile first.".formatted(source));
    }
    Path file = folder.resolve(name).normalize();
    if (!file.startsWith(folder) || file.equals(folder)) {
      throw new AssertionError(
          "'%s' is no name of a file within the source '%s'. Give one such as 2024/01.csv."
              .formatted(name, source));
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    for (Path folder : folders.values()) {
      Location.of(folder).delete();
    }
  }
}
