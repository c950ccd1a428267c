package dev.millrace.runtime.code;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.objectweb.asm.ClassReader;

/** Reads the class files behind loaded classes. */
final class ClassFiles {
  private ClassFiles() {}

  /** Empty for a class that was made in memory, or is too new to read. */
  static Optional<ClassReader> of(Class<?> type) {
    try (InputStream bytes =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return bytes == null ? Optional.empty() : Optional.of(new ClassReader(bytes));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
