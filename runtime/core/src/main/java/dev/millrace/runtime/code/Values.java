package dev.millrace.runtime.code;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Expr;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hashes objects by what they hold, and hands the code that it meets in them to the reach. */
final class Values {
  private static final int MOST_OBJECTS = 1_000_000;

  /** A runtime and its steps lead to all the code that was analysed, and change as it runs. */
  private static final Set<String> OPAQUE =
      Set.of("dev.millrace.runtime.Millrace", "dev.millrace.runtime.plan.Node");

  /**
   * Fields that the API's values gained after keys were first stored, each with the value that
   * means what its absence did. With that value a field is left out, so stored keys stay current.
   */
  private static final Map<String, Object> LATER_FIELDS =
      Map.of(
          "dev.millrace.api.plan.Term$Literal.isClock",
          false,
          "dev.millrace.api.IncrementalSpec.statesVersion",
          true,
          "dev.millrace.api.IncrementalSpec.perBatch",
          false,
          "dev.millrace.api.KeySpec.closeMissing",
          false);

  /** A later field that follows from the others, and so is always left out. */
  private static final String DERIVED_FIELD = "dev.millrace.api.frame.Node.height";

  /** Where a value's making can be seen, which decides what to do with one that cannot be read. */
  enum Making {
    /** In an initializer that the key covers. */
    KNOWN,
    UNKNOWN
  }

  private final CodeBase codeBase;
  private final Reach reach;
  private final Findings findings;
  private final Making making;
  private final Predicate<Object> hashedByUse;
  private final IdentityHashMap<Object, String> known = new IdentityHashMap<>();

  /** The objects that {@code hashedByUse} accepts count only by the fields that code reads. */
  Values(
      CodeBase codeBase,
      Reach reach,
      Findings findings,
      Making making,
      Predicate<Object> hashedByUse) {
    this.codeBase = codeBase;
    this.reach = reach;
    this.findings = findings;
    this.making = making;
    this.hashedByUse = hashedByUse;
  }

  String hash(@Nullable Object value) throws ReflectiveOperationException {
    if (value == null || value instanceof String) {
      return value == null ? "null" : "'" + value;
    }
    String hash = known.putIfAbsent(value, "itself");
    if (hash == null) {
      hash =
          known.size() > MOST_OBJECTS || OPAQUE.contains(value.getClass().getName())
              ? unreadable(value)
              : Digest.of(parts(value));
      known.put(value, hash);
    }
    return hash;
  }

  private List<String> parts(Object value) throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    if (LambdaCode.isLambda(type) && !CodeBase.isJava(type)) {
      return lambda(value);
    }
    reach.instantiate(type);
    if (value instanceof Enum<?> constant) {
      reach.constant(constant);
      return List.of(reach.hasher.rename(constant.getDeclaringClass().getName()), constant.name());
    }
    if (value instanceof Class<?> literal) {
      reach.reflect(literal);
      return List.of(reach.hasher.name(literal));
    }
    if (value instanceof byte[] bytes) {
      return List.of(new Digest().add(bytes).finish());
    }
    if (type.isArray()) {
      return each(
          IntStream.range(0, Array.getLength(value))
              .mapToObj(index -> Array.get(value, index))
              .toList());
    }
    if (hashedByUse.test(value) || JavaValues.isMachinery(value) || isOwnTally(value)) {
      return List.of();
    }
    List<String> parts = CodeBase.isJava(type) ? new ArrayList<>() : fields(value);
    if (value instanceof Expr expression) {
      parts.add(value.toString());
      if (expression.usesClock()) {
        findings.addPlannedClock();
      }
    }
    if (CodeBase.isJava(type) || value instanceof Collection || value instanceof Map) {
      parts.addAll(content(value));
    }
    return parts;
  }

  /** A counter that the transform keeps starts each process alike, whatever it holds by now. */
  private boolean isOwnTally(Object value) {
    return reach.changed.contains(value.getClass());
  }

  private List<String> content(Object value) throws ReflectiveOperationException {
    if (value instanceof Map<?, ?> map) {
      return content(map.entrySet());
    }
    if (value instanceof Collection<?> items) {
      return items.spliterator().hasCharacteristics(Spliterator.ORDERED)
          ? each(items)
          : each(items).stream().sorted().toList();
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return each(Arrays.asList(entry.getKey(), entry.getValue()));
    }
    if (value instanceof Optional<?> optional) {
      return each(optional.stream().toList());
    }
    if (value instanceof AtomicReference<?> reference) {
      return List.of(hash(reference.get()));
    }
    if (value instanceof Clock clock && !clock.toString().startsWith("FixedClock")) {
      findings.doubt(HiddenInputs.CLOCK);
    }
    return JavaValues.describe(value)
        .map(text -> List.of(value.getClass().getName(), text))
        .orElseGet(() -> List.of(unreadable(value)));
  }

  private List<String> each(Collection<?> values) throws ReflectiveOperationException {
    List<String> hashes = new ArrayList<>();
    for (Object value : values.toArray()) {
      hashes.add(hash(value));
    }
    return hashes;
  }

  private List<String> fields(Object value) throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    UserClass user = codeBase.userClass(type);
    List<String> parts = new ArrayList<>();
    if (!LambdaCode.isLambda(type)) {
      parts.add(
          user != null && type.isAnonymousClass()
              ? reach.hasher.hash(user)
              : reach.hasher.name(type));
    }
    for (Class<?> level = type;
        !CodeBase.isJava(level);
        level = requireNonNull(level.getSuperclass())) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !isLaterAddition(field, value)) {
          parts.add(field.trySetAccessible() ? hash(field.get(value)) : unreadable(value));
        }
      }
    }
    return parts;
  }

  private static boolean isLaterAddition(Field field, Object holder) throws IllegalAccessException {
    String name = field.getDeclaringClass().getName() + "." + field.getName();
    Object unset = LATER_FIELDS.get(name);
    return name.equals(DERIVED_FIELD)
        || (unset != null && field.trySetAccessible() && unset.equals(field.get(holder)));
  }

  private List<String> lambda(Object value) throws ReflectiveOperationException {
    List<String> parts = fields(value);
    Class<?> host = LambdaCode.host(value.getClass());
    UserClass user = reach.lineOf(host).isEmpty() ? null : codeBase.userClass(host);
    Member target = LambdaCode.target(value).orElse(null);
    if (target != null) {
      Body body = user != null && target.isLambda() ? user.methods.get(target.signature()) : null;
      parts.add(body == null ? reach.hasher.name(target, user) : reach.hasher.hash(body));
      reach.callFrom(host, target);
    } else if (user != null) {
      List<Body> makers = LambdaCode.makers(user, value.getClass());
      // An initializer's own lambda is already covered, by the statement that made it.
      if (making == Making.UNKNOWN || makers.stream().noneMatch(reach::hasPartOf)) {
        reach.addOneOf(makers);
      }
    }
    return parts;
  }

  private String unreadable(Object value) {
    if (making == Making.UNKNOWN) {
      Class<?> type = value.getClass();
      findings.doubt(
          "it holds a "
              + (LambdaCode.isLambda(type) ? type.getInterfaces()[0] : type).getName()
              + ", whose state cannot be compared");
    }
    return "unreadable";
  }
}
