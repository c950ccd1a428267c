package dev.millrace.runtime.code;

import dev.millrace.api.TransformDefinition;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds where code was written, such as {@code Shop.java:31}, from its class file. */
public final class SourceLines {
  private static final ClassValue<Index> INDEXES =
      new ClassValue<>() {
        @Override
        protected Index computeValue(Class<?> type) {
          Index index = new Index();
          ClassFiles.of(type).ifPresent(reader -> reader.accept(index, 0));
          return index;
        }
      };

  private SourceLines() {}

  public static Optional<String> of(TransformDefinition transform) {
    return transform.method().flatMap(declared -> of(declared.method())).or(transform::origin);
  }

  /** The line is that of the first statement, as class files do not keep a declaration's. */
  public static Optional<String> of(Method method) {
    Index index = INDEXES.get(method.getDeclaringClass());
    Integer line = index.lines.get(method.getName() + Type.getMethodDescriptor(method));
    return Optional.ofNullable(index.file).map(file -> line == null ? file : file + ":" + line);
  }

  /** The line of the user's code that called into the API, when the API threw. */
  public static Optional<String> of(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .filter(
            frame -> frame.getModuleName() == null || !frame.getModuleName().startsWith("java."))
        .filter(frame -> !frame.getClassName().startsWith("dev.millrace.api."))
        .findFirst()
        .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
  }

  private static final class Index extends ClassVisitor {
    private final Map<String, Integer> lines = new HashMap<>();
    private @Nullable String file;

    Index() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitSource(String source, String debug) {
      file = source;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitLineNumber(int line, Label start) {
          lines.merge(name + descriptor, line, Math::min);
        }
      };
    }
  }
}
