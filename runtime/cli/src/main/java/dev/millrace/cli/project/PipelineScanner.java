package dev.millrace.cli.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the classes that carry {@code @Pipeline}, on themselves or a method, and loads none. */
final class PipelineScanner extends ClassVisitor {
  private static final String ANNOTATION = Pipeline.class.descriptorString();

  private boolean annotated;

  private PipelineScanner() {
    super(Opcodes.ASM9);
  }

  /** Class names, sorted, from a class folder or a jar. */
  static Set<String> scan(Path entry) {
    Set<String> names = new TreeSet<>();
    try {
      if (Files.isDirectory(entry)) {
        for (Path file : ClassPaths.filesBelow(entry, Integer.MAX_VALUE, ".class")) {
          pipelineIn(Files.readAllBytes(file)).ifPresent(names::add);
        }
        return names;
      }
      try (ZipFile jar = new ZipFile(entry.toFile())) {
        for (ZipEntry file : Collections.list(jar.entries())) {
          if (file.getName().endsWith(".class")) {
            try (InputStream bytes = jar.getInputStream(file)) {
              pipelineIn(bytes.readAllBytes()).ifPresent(names::add);
            }
          }
        }
      }
      return names;
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException("Cannot read the classes in " + entry + ": " + e.getMessage(), e);
    }
  }

  private static Optional<String> pipelineIn(byte[] classFile) {
    if (!new String(classFile, ISO_8859_1).contains(ANNOTATION)) {
      return Optional.empty();
    }
    ClassReader reader = new ClassReader(classFile);
    PipelineScanner scanner = new PipelineScanner();
    reader.accept(scanner, ClassReader.SKIP_CODE);
    return scanner.annotated
        ? Optional.of(reader.getClassName().replace('/', '.'))
        : Optional.empty();
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    annotated |= descriptor.equals(ANNOTATION);
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(api) {
      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        return PipelineScanner.this.visitAnnotation(annotation, visible);
      }
    };
  }
}
