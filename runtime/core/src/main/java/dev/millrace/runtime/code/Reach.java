package dev.millrace.runtime.code;

import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Follows calls from a transform through the user's code. An overriding method counts once its
 * class has an object and its signature is called, or when code outside could call it.
 */
final class Reach {
  /** A field of one of the user's classes. */
  record UserField(UserClass owner, String name, String descriptor) {
    boolean has(int flags) {
      return (owner.fields.getOrDefault(name, 0) & flags) != 0;
    }
  }

  /** In the order in which they were met. */
  final List<UserField> fieldsRead = new ArrayList<>();

  /**
   * The fields that are set or whose collections may be changed, and the classes of the atomic
   * values that are changed, outside initializers.
   */
  final Set<Object> changed = new HashSet<>();

  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|put|compute|merge|remove|clear|offer|push|poll|append|increment|decrement|getAnd|compareAnd|accumulate|update|set).*");

  final CodeHasher hasher;

  private final CodeBase codeBase;
  private final Findings findings;
  private final Lookups lookups;
  private final HiddenInputs hiddenInputs;
  private final @Nullable TransformDefinition transform;
  private final Set<Object> seen = new HashSet<>();
  private final Set<String> calledSignatures = new HashSet<>();

  /** By signature, the methods of classes with objects that no call has reached yet. */
  private final Map<String, List<Body>> uncalled = new HashMap<>();

  private final Deque<Body> open = new ArrayDeque<>();

  /** The fields with collections that the method being examined has read so far. */
  private final Set<UserField> collectionsRead = new HashSet<>();

  private boolean hasUnknownChoice;

  /** With no transform, it follows code that declares transforms, and leaves out their work. */
  Reach(
      CodeBase codeBase,
      CodeHasher hasher,
      Findings findings,
      Lookups lookups,
      @Nullable TransformDefinition transform) {
    this.codeBase = codeBase;
    this.hasher = hasher;
    this.findings = findings;
    this.transform = transform;
    this.lookups = lookups;
    hiddenInputs = new HiddenInputs(findings);
  }

  void add(@Nullable Body body) {
    if (body != null && seen.add(body)) {
      open.add(body);
    }
  }

  /**
   * Takes in the methods that may have made a lambda. Any code may have chosen among several,
   * unless one declaration makes them all, as nothing but Millrace calls that.
   */
  void addOneOf(List<Body> makers) {
    makers.forEach(this::add);
    if (makers.size() > 1 && !(makers.get(0).isDeclaration && Set.copyOf(makers).size() == 1)) {
      lookups.addClasses(makers.get(0).owner.type);
      hasUnknownChoice = true;
    }
  }

  /** Whether code that has not been reached may have chosen one lambda among several. */
  boolean hasUnknownChoice() {
    return hasUnknownChoice;
  }

  /** Examines all code that is waiting, and says whether there was any. */
  boolean follow() {
    boolean any = !open.isEmpty();
    while (!open.isEmpty()) {
      Body body = open.remove();
      findings.add("code", hasher.hash(body));
      collectionsRead.clear();
      for (int index = 0; index < body.code.size(); index++) {
        if (transform != null || !body.handsOverWork(index)) {
          examine(body, index);
        }
      }
    }
    return any;
  }

  void call(Method method) {
    call(method.getDeclaringClass(), Member.of(method));
  }

  /** Takes in a call of the method on any object of the class. */
  void call(Class<?> owner, Member method) {
    lineOf(owner).stream()
        .map(type -> type.methods.get(method.signature()))
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(this::add);
    if (!method.name().equals("<init>") && calledSignatures.add(method.signature())) {
      uncalled.getOrDefault(method.signature(), List.of()).forEach(this::addIfVirtual);
    }
  }

  /** As {@link #call}, for a method as the code of {@code user} names it. */
  void callFrom(Class<?> user, Member method) {
    Class<?> owner = codeBase.load(method.owner(), user);
    if (owner != null) {
      if (method.name().equals("<init>")) {
        instantiate(owner);
      }
      call(owner, method);
      if (codeBase.userClass(owner) == null) {
        hiddenInputs.note(method);
      }
    }
  }

  /** Takes in an enum constant that no code names, and with it the statement that makes it. */
  void constant(Enum<?> constant) {
    UserClass owner = codeBase.userClass(constant.getDeclaringClass());
    if (owner != null) {
      addInitializer(owner, UserClass.STATIC_INITIALIZER, constant.name());
    }
  }

  /** Takes in the statements of an initializer that bear on a field, and their order. */
  void addInitializer(UserClass owner, String initializer, String field) {
    List<Body> statements = owner.initializing(initializer, field);
    findings.add("order", Digest.of(statements.stream().map(hasher::hash).toList()));
    statements.forEach(this::add);
  }

  /** Whether the method, or a statement of it, has been reached. */
  boolean hasPartOf(Body method) {
    return seen.stream()
        .anyMatch(each -> each instanceof Body body && body.member.equals(method.member));
  }

  /** Takes in that an object of the class exists. */
  void instantiate(Class<?> type) {
    if (!seen.add(type)) {
      return;
    }
    // A value goes on to other transforms, which may call anything on it.
    boolean escapes =
        transform != null
            && transform.outputs().stream()
                .anyMatch(output -> output.delivery() == OutputSpec.Delivery.VALUE);
    Set<String> callbacks = callbacks(type);
    for (UserClass level : lineOf(type)) {
      boolean exposed = !level.declaresTransforms() && (escapes || level.type.isRecord());
      if (!level.declaresTransforms()) {
        findings.add("shape", hasher.shape(level));
      }
      level.methods.forEach(
          (signature, method) -> {
            String name = method.member.name();
            if (calledSignatures.contains(signature)
                || callbacks.contains(name)
                || (exposed && (escapes || level.fields.containsKey(name)))) {
              addIfVirtual(method);
            } else {
              uncalled.computeIfAbsent(signature, key -> new ArrayList<>()).add(method);
            }
          });
    }
  }

  private void addIfVirtual(Body method) {
    if (!method.isStatic()
        && (method.access & Opcodes.ACC_PRIVATE) == 0
        && !method.member.name().equals("<init>")) {
      add(method);
    }
  }

  private void examine(Body body, int index) {
    Instruction instruction = body.code.get(index);
    if (instruction.operand() instanceof Member member
        && instruction.opcode() != Opcodes.INVOKEDYNAMIC) {
      Class<?> owner = codeBase.load(member.owner(), body.owner.type);
      if (owner == null) {
        findings.add("missing", member.owner());
      } else if (instruction.isCall()) {
        examineCall(body, index, owner, member);
      } else {
        examineField(body, instruction, owner, member);
      }
    } else if (instruction.operand() instanceof Type type && type.getSort() == Type.OBJECT) {
      Class<?> named = codeBase.load(type.getInternalName(), body.owner.type);
      if (named != null && instruction.opcode() == Opcodes.NEW) {
        instantiate(named);
      } else if (named != null && instruction.opcode() == Opcodes.LDC) {
        reflect(named);
      }
    } else if (instruction.operand() instanceof String text
        && transform != null
        && !transform.isPortable()) {
      findings.doubt(HiddenInputs.inExpression(text));
    }
  }

  private void examineCall(Body caller, int index, Class<?> owner, Member method) {
    call(owner, method);
    if (lineOf(owner).stream().noneMatch(type -> type.methods.containsKey(method.signature()))) {
      hiddenInputs.note(method);
      lookups.examine(caller, index, method);
      if (!isInitializer(caller)
          && method.owner().startsWith("java/util/")
          && MUTATOR.matcher(method.name()).matches()) {
        if (method.owner().contains("/atomic/")) {
          changed.add(owner);
        } else if (!caller.makesOwnCollection()) {
          changed.addAll(collectionsRead);
        }
      }
    }
  }

  private void examineField(Body user, Instruction instruction, Class<?> owner, Member member) {
    for (UserClass level : lineOf(owner)) {
      if (level.fields.containsKey(member.name())) {
        UserField field = new UserField(level, member.name(), member.descriptor());
        if (instruction.readsField() && member.descriptor().startsWith("Ljava/util/")) {
          collectionsRead.add(field);
        }
        if (instruction.writesField() && !isInitializer(user)) {
          changed.add(field);
        } else if (instruction.readsField() && seen.add(field)) {
          fieldsRead.add(field);
        }
        return;
      }
    }
  }

  private static boolean isInitializer(Body body) {
    return body.member.name().startsWith("<");
  }

  /** A class literal is handed to code that makes objects of it, and reads or fills them. */
  void reflect(Class<?> type) {
    for (UserClass level : lineOf(type)) {
      if (!level.declaresTransforms() && seen.add(level)) {
        instantiate(type);
        for (Body method : level.methods.values()) {
          String name = method.member.name();
          if (!method.isStatic()
              && (name.equals("<init>")
                  || name.startsWith("get")
                  || name.startsWith("is")
                  || name.startsWith("set"))) {
            add(method);
          }
        }
        level.fieldTypes().forEach(this::reflect);
        add(level.type.isEnum() ? level.methods.get(UserClass.STATIC_INITIALIZER) : null);
      }
    }
  }

  /** The user's classes among the type and its supertypes, nearest first. Notes the libraries. */
  List<UserClass> lineOf(Class<?> type) {
    List<UserClass> line = new ArrayList<>();
    for (Class<?> level :
        CodeBase.isPlatform(type) || type.isArray() ? List.<Class<?>>of() : supertypes(type)) {
      UserClass user = codeBase.userClass(level);
      if (user != null) {
        line.add(user);
      } else if (codeBase.isLibrary(level)) {
        if (hasher.countsLibraryOf(level)) {
          findings.add("library", codeBase.library(level));
        }
      } else if (!CodeBase.isPlatform(level)) {
        findings.doubt("the class file of " + level.getName() + " cannot be read");
      }
    }
    return line;
  }

  /** The names of the methods that a library or the platform could call on the object. */
  private Set<String> callbacks(Class<?> type) {
    Set<String> names = new HashSet<>();
    if (codeBase.userClass(type) != null) {
      for (Class<?> level : supertypes(type)) {
        if (codeBase.userClass(level) == null) {
          Arrays.stream(level.getDeclaredMethods()).forEach(method -> names.add(method.getName()));
        }
      }
    }
    return names;
  }

  private static List<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      all.add(level);
    }
    for (int index = 0; index < all.size(); index++) {
      Arrays.stream(all.get(index).getInterfaces())
          .filter(each -> !all.contains(each))
          .forEach(all::add);
    }
    return all;
  }
}
