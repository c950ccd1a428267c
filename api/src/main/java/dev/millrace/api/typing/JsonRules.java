package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.function.Predicate;

/** The types that JSON is read as and written from. */
public final class JsonRules {
  private JsonRules() {}

  public static Term read(Term text, Type type) {
    requireJson(type, Type.STRING::equals, "text");
    return new Term.Call(
        ScalarFunction.FROM_JSON, List.of(Casts.implicit(text, Type.STRING)), type);
  }

  static Term write(Term value) {
    requireJson(
        value.type(),
        key -> key.equals(Type.STRING) || key.kind().isIntegral(),
        "text or whole numbers");
    return new Term.Call(ScalarFunction.TO_JSON, List.of(value), Type.STRING);
  }

  private static void requireJson(Type type, Predicate<Type> isKey, String keys) {
    if (!type.kind().isNested()) {
      throw new SchemaException("it needs a struct, an array or a map, not " + type);
    }
    if (!hasOnlyKeys(type, isKey)) {
      throw new SchemaException("the keys of each map in " + type + " must be " + keys);
    }
  }

  private static boolean hasOnlyKeys(Type type, Predicate<Type> isKey) {
    if (type instanceof Type.MapOf map) {
      return isKey.test(map.key()) && hasOnlyKeys(map.value(), isKey);
    }
    if (type instanceof Type.Struct struct) {
      return struct.fields().stream().allMatch(field -> hasOnlyKeys(field.type(), isKey));
    }
    return !(type instanceof Type.ArrayOf array) || hasOnlyKeys(array.element(), isKey);
  }
}
