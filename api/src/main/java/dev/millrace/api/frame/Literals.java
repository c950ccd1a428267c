package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns plain Java values into expressions. */
final class Literals {
  private Literals() {}

  static Node of(@Nullable Object value) {
    if (value instanceof Collection<?> elements) {
      return Node.call(ScalarFunction.ARRAY, new ArrayList<>(elements));
    }
    if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> entries = new ArrayList<>();
      map.forEach((key, element) -> entries.addAll(Arrays.asList(key, element)));
      return Node.call(ScalarFunction.MAP, entries);
    }
    if (value instanceof Frame) {
      throw new SchemaException(
          "a frame is not a value; join to it, or take a value from it with first()");
    }
    Type type = typeOf(value);
    if (type.kind().isNested()) {
      throw new SchemaException("a record is not a plain value; build it with struct()");
    }
    return new Node(
        new Operation.Value(new Term.Literal(JavaValues.write(value, type), type)), List.of());
  }

  private static Type typeOf(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      int scale = Math.max(0, decimal.scale());
      return Type.decimal(Math.max(decimal.precision() - decimal.scale(), 0) + scale, scale);
    }
    if (value instanceof Enum<?>) {
      return Type.STRING;
    }
    return value == null ? Type.NULL : JavaTypes.of(value.getClass());
  }
}
