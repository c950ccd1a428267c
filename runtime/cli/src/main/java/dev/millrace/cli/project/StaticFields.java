package dev.millrace.cli.project;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the static fields in which a class could carry something from one run to the next. */
final class StaticFields {
  private StaticFields() {}

  /** Whether a class in a folder or jar has a static field that is no compile-time constant. */
  static boolean areIn(Path entry) {
    Finder finder = new Finder();
    ClassPaths.forEachClass(
        entry, bytes -> new ClassReader(bytes).accept(finder, ClassReader.SKIP_CODE));
    return finder.found;
  }

  /** A method reference to a visitor's method would keep ASM out of Java 17's class archive. */
  private static final class Finder extends ClassVisitor {
    private boolean found;

    Finder() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        @Nullable Object constant) {
      found |=
          constant == null
              && (access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_STATIC;
      return null;
    }
  }
}
