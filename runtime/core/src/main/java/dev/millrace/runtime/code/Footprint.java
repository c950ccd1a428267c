package dev.millrace.runtime.code;

import dev.millrace.api.Compute;
import dev.millrace.api.DeclaringMethod;
import dev.millrace.api.TransformDefinition;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Everything that one transform's work rests on: the code that it can reach, and the fields that
 * this code reads, by their initializers and by their values. Each leads to more of the other.
 */
final class Footprint {
  private final TransformDefinition transform;
  private final Findings findings;
  private final Reach reach;
  private final Supplier<SetUp> setUp;
  private final Values given;
  private final Values initialized;
  private final Class<?> home;

  /** The pipeline's own objects, which hold the state of unrelated transforms too. */
  private final List<Object> shared = new ArrayList<>();

  private final Set<List<Object>> hashed = new HashSet<>();
  private int fieldsInitialized;

  Footprint(
      CodeBase codeBase,
      Supplier<SetUp> setUp,
      CodeHasher hasher,
      TransformDefinition transform,
      Findings findings) {
    this.setUp = setUp;
    this.transform = transform;
    this.findings = findings;
    home = homeOf(transform);
    reach = new Reach(codeBase, hasher, findings, new Lookups(codeBase, findings), transform);
    given = new Values(codeBase, reach, findings, Values.Making.UNKNOWN, this::isShared);
    initialized = new Values(codeBase, reach, findings, Values.Making.KNOWN, this::isShared);
  }

  /** The class in which the transform is written. */
  static Class<?> homeOf(TransformDefinition transform) {
    Class<?> type = rootOf(transform).getClass();
    return LambdaCode.isLambda(type) ? LambdaCode.host(type) : type;
  }

  private static Object rootOf(TransformDefinition transform) {
    return transform.method().map(DeclaringMethod::target).orElse(transform.compute());
  }

  /** The method that Millrace calls, unless the work is an object of a class of its own. */
  static Optional<Member> entryOf(TransformDefinition transform)
      throws ReflectiveOperationException {
    if (transform.method().isPresent()) {
      return Optional.of(Member.of(transform.method().orElseThrow().method()));
    }
    return LambdaCode.isLambda(transform.compute().getClass())
        ? LambdaCode.target(transform.compute())
        : Optional.empty();
  }

  /** Takes in the transform's own work. */
  void addWork(Collection<Object> params) throws ReflectiveOperationException {
    Object root = rootOf(transform);
    if (transform.method().isPresent()) {
      reach.call(transform.method().orElseThrow().method());
    } else if (LambdaCode.isLambda(root.getClass())) {
      // Its code comes first, so that what it changes is known when its captured values are hashed.
      reach.callFrom(home, LambdaCode.target(root).orElseThrow());
    }
    for (Object param : params) {
      if (param instanceof Enum<?> constant) {
        reach.constant(constant);
      }
    }
    followCode();
    findings.add("root", given.hash(root));
  }

  /** Takes in the code of the methods that made the transform's checks. */
  void addCheckMethods() {
    transform.checkMethods().forEach(reach::call);
  }

  /** Takes in an object of the transform's, with the code that it holds. */
  void addValue(String role, Object value) throws ReflectiveOperationException {
    findings.add(role, given.hash(value));
  }

  /** Follows all that has been taken in to its end. */
  void complete() throws ReflectiveOperationException {
    int before;
    do {
      before = hashed.size();
      followCode();
      for (Reach.UserField field : List.copyOf(reach.fieldsRead)) {
        hashValues(field);
      }
    } while (reach.follow() || hashed.size() > before);
    if (reach.hasUnknownChoice()) {
      setUp.get().addInputsTo(findings);
    }
  }

  private void followCode() {
    do {
      while (fieldsInitialized < reach.fieldsRead.size()) {
        addInitializer(reach.fieldsRead.get(fieldsInitialized++));
      }
    } while (reach.follow());
  }

  private void addInitializer(Reach.UserField field) {
    if (field.has(Opcodes.ACC_STATIC)) {
      reach.addInitializer(field.owner(), UserClass.STATIC_INITIALIZER, field.name());
    } else if (isMadeByMillrace() && field.owner().type.isAssignableFrom(home)) {
      reach.addInitializer(reach.lineOf(home).get(0), UserClass.CONSTRUCTOR, field.name());
    }
  }

  private void hashValues(Reach.UserField field) throws ReflectiveOperationException {
    if (field.has(Opcodes.ACC_STATIC)) {
      if (hashed.add(List.of(field)) && mayBeSetElsewhere(field)) {
        hashStatic(field);
      }
      return;
    }
    for (int index = 0; index < shared.size(); index++) {
      Object holder = shared.get(index);
      if (field.owner().type.isInstance(holder) && hashed.add(List.of(field, index))) {
        if (!isMadeByMillrace()) {
          hashValue(field, holder, given, Integer.toString(index));
        } else if (!reach.changed.contains(field)) {
          hashValue(field, holder, initialized, Integer.toString(index));
        }
      }
    }
  }

  private void hashStatic(Reach.UserField field) throws ReflectiveOperationException {
    if (!reach.changed.contains(field)) {
      hashValue(field, null, setUp.get().changes(field) ? given : initialized, "static");
      return;
    }
    addPipelineInitializers(field);
    // What the transform itself has put there by now can only make it run again.
    if (setUp.get().uses(field)) {
      hashValue(field, null, given, "static");
    }
  }

  /** The value of a field that the transform changes says nothing, but the pipeline may fill it. */
  private void addPipelineInitializers(Reach.UserField field) {
    for (UserClass level : reach.lineOf(home)) {
      reach.addInitializer(level, UserClass.STATIC_INITIALIZER, field.name());
      if (isMadeByMillrace()) {
        reach.addInitializer(level, UserClass.CONSTRUCTOR, field.name());
      }
    }
  }

  private void hashValue(
      Reach.UserField field, @Nullable Object holder, Values values, String place)
      throws ReflectiveOperationException {
    Field reflected = field.owner().type.getDeclaredField(field.name());
    reflected.setAccessible(true);
    findings.add(
        "field",
        place,
        reach.hasher.name(field.owner().type),
        field.name(),
        values.hash(reflected.get(holder)));
  }

  /** Reading a static field initializes its class, so that is left out where it tells nothing. */
  private static boolean mayBeSetElsewhere(Reach.UserField field) {
    Type type = Type.getType(field.descriptor());
    if (field.has(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) {
      return false;
    }
    return !field.has(Opcodes.ACC_FINAL)
        || (type.getSort() == Type.OBJECT
            && (type.getInternalName().startsWith("java/util/")
                || field.owner().resolve(type.getInternalName()) != null));
  }

  private boolean isMadeByMillrace() {
    return transform.method().filter(declared -> !declared.readyMade()).isPresent();
  }

  private boolean isShared(Object value) {
    if (!home.isInstance(value) || (transform.method().isEmpty() && value instanceof Compute)) {
      return false;
    }
    if (shared.stream().noneMatch(known -> known == value)) {
      shared.add(value);
    }
    return true;
  }
}
