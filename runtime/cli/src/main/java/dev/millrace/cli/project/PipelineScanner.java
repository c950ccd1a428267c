package dev.millrace.cli.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.Pipeline;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
    ClassPaths.forEachClass(entry, bytes -> pipelineIn(bytes).ifPresent(names::add));
    return names;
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
