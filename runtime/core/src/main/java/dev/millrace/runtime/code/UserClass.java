package dev.millrace.runtime.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** One of the user's classes, read without line numbers, local names or comments. */
final class UserClass {
  static final String STATIC_INITIALIZER = "<clinit>()V";
  static final String CONSTRUCTOR = "<init>()V";

  private static final Pattern CLASS_IN_SIGNATURE = Pattern.compile("L([^;<]+)[;<]");

  final Class<?> type;

  /** By name and descriptor. */
  final Map<String, Body> methods = new LinkedHashMap<>();

  /** Access flags by name, in the order of declaration. */
  final Map<String, Integer> fields = new LinkedHashMap<>();

  /** What reflection sees without calling anything: supertypes, fields and annotations. */
  private final List<String> shape = new ArrayList<>();

  private final List<String> fieldSignatures = new ArrayList<>();
  private final CodeBase codeBase;
  private final Map<String, Initializer> initializers = new HashMap<>();

  UserClass(Class<?> type, ClassReader reader, CodeBase codeBase) {
    this.type = type;
    this.codeBase = codeBase;
    reader.accept(
        new Reader(reader.getClassName()), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  /** The class that this one's code means by the name, if it is the user's too. */
  @Nullable UserClass resolve(String internalName) {
    Class<?> other = codeBase.load(internalName, type);
    return other == null ? null : codeBase.userClass(other);
  }

  boolean declaresTransforms() {
    return methods.values().stream().anyMatch(method -> method.isDeclaration);
  }

  /** The user's classes that its instance fields hold, type arguments included. */
  List<Class<?>> fieldTypes() {
    return fieldSignatures.stream()
        .flatMap(signature -> CLASS_IN_SIGNATURE.matcher(signature).results())
        .map(match -> resolve(match.group(1)))
        .filter(Objects::nonNull)
        .<Class<?>>map(held -> held.type)
        .toList();
  }

  List<String> shape() {
    return shape;
  }

  /** The statements of a constructor or the static initializer that may bear on a field. */
  List<Body> initializing(String initializer, String field) {
    Body whole = methods.get(initializer);
    return whole == null
        ? List.of()
        : initializers
            .computeIfAbsent(initializer, name -> new Initializer(whole))
            .bearingOn(field);
  }

  private final class Reader extends ClassVisitor {
    private final String owner;

    Reader(String owner) {
      super(Opcodes.ASM9);
      this.owner = owner;
    }

    @Override
    public void visit(
        int version,
        int access,
        String name,
        String signature,
        String parent,
        String[] interfaces) {
      shape.add(Member.unnumbered(String.join(" ", name, parent, String.join(" ", interfaces))));
    }

    @Override
    public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
      return annotation(descriptor);
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String descriptor, @Nullable String signature, Object value) {
      fields.put(name, access);
      if ((access & (Opcodes.ACC_STATIC | Opcodes.ACC_ENUM)) == Opcodes.ACC_STATIC) {
        return new FieldVisitor(Opcodes.ASM9) {};
      }
      fieldSignatures.add(signature == null ? descriptor : signature);
      shape.add(name);
      shape.add(Member.unnumbered(signature == null ? descriptor : signature));
      return new FieldVisitor(Opcodes.ASM9) {
        @Override
        public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
          return annotation(annotation);
        }
      };
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      Body body =
          new Body(UserClass.this, new Member(owner, name, descriptor), access, new ArrayList<>());
      methods.put(body.member.signature(), body);
      return new MethodVisitor(Opcodes.ASM9, new Instruction.Recorder(body.code)) {
        @Override
        public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
          body.isDeclaration |= annotation.startsWith("Ldev/millrace/api/");
          return annotation(annotation);
        }
      };
    }

    private AnnotationVisitor annotation(String descriptor) {
      shape.add(descriptor);
      return new AnnotationVisitor(Opcodes.ASM9) {
        @Override
        public void visit(String name, Object value) {
          shape.add(Arrays.deepToString(new Object[] {name, value}));
        }

        @Override
        public void visitEnum(String name, String type, String value) {
          visit(name, value);
        }

        @Override
        public AnnotationVisitor visitAnnotation(String name, String type) {
          return annotation(name + type);
        }

        @Override
        public AnnotationVisitor visitArray(String name) {
          return annotation(name);
        }
      };
    }
  }
}
