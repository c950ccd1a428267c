package dev.millrace.api.typing;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;

/** Demands on a single argument. */
public final class Operands {
  private Operands() {}

  public static Term condition(Term term) {
    if (!term.type().equals(Type.BOOLEAN) && !term.type().equals(Type.NULL)) {
      throw mismatch(term, "boolean");
    }
    return Casts.to(term, Type.BOOLEAN);
  }

  /** For keys and comparisons. */
  public static Term comparable(Term term) {
    if (!isComparable(term.type())) {
      throw new SchemaException(
          term
              + " is "
              + term.type()
              + ", and maps cannot be compared, sorted or grouped; use mapKeys, mapValues or an element");
    }
    return term;
  }

  public static boolean isComparable(Type type) {
    if (type instanceof Type.ArrayOf array) {
      return isComparable(array.element());
    }
    if (type instanceof Type.Struct struct) {
      return struct.fields().stream().allMatch(field -> isComparable(field.type()));
    }
    return type.kind() != Type.Kind.MAP;
  }

  public static SchemaException mismatch(Term term, String wanted) {
    return new SchemaException(term + " is " + term.type() + ", where " + wanted + " is needed");
  }

  /** Text and untyped nulls count as doubles. */
  static Term number(Term term) {
    if (term.type().equals(Type.STRING) || term.type().equals(Type.NULL)) {
      return Casts.to(term, Type.DOUBLE);
    }
    if (!term.type().kind().isNumeric()) {
      throw mismatch(term, "a number");
    }
    return term;
  }

  /** A long, a double or a decimal. */
  static Term wideNumber(Term term) {
    Type type = number(term).type();
    return Casts.to(
        term, type.kind().isIntegral() ? Type.LONG : type.kind().isFloating() ? Type.DOUBLE : type);
  }

  /** A timestamp, with or without a zone. */
  static Term anyTimestamp(Term term) {
    return term.type().equals(Type.TIMESTAMP_NTZ) ? term : Casts.implicit(term, Type.TIMESTAMP);
  }

  public static <T> T constant(Term term, Class<T> type) {
    if (term instanceof Term.Literal literal && type.isInstance(literal.value())) {
      return type.cast(requireNonNull(literal.value()));
    }
    throw mismatch(term, "a constant " + type.getSimpleName());
  }
}
