package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which casts exist, and which of them a function's argument gets without being asked. */
public final class Casts {
  private static final int ISO_DATE_LENGTH = "2024-01-31".length();

  private Casts() {}

  /** {@code term} as {@code type}; a literal is converted on the spot where that is exact. */
  public static Term to(Term term, Type type) {
    return cast(ScalarFunction.CAST, term, type);
  }

  public static Term cast(ScalarFunction function, Term term, Type type) {
    if (term.type().equals(type)) {
      return term;
    }
    if (!exists(term.type(), type)) {
      throw new SchemaException(term.type() + " cannot be cast to " + type);
    }
    if (term instanceof Term.Call call && call.function() == ScalarFunction.RAISE_ERROR) {
      return new Term.Call(call.function(), call.arguments(), type);
    }
    if (term.type().equals(Type.BOOLEAN) && type instanceof Type.Decimal) {
      // Engines take for granted that true fits a decimal, though one may have no whole digit.
      return cast(function, to(term, Type.INT), type);
    }
    if (term instanceof Term.Literal literal) {
      Object value = literal.value();
      Object converted = value == null ? null : exactly(value, type);
      if (value == null || converted != null) {
        return new Term.Literal(converted, type);
      }
    }
    return new Term.Call(function, List.of(term), type);
  }

  /** {@code term} as the argument of a function that takes {@code type}. */
  public static Term implicit(Term term, Type type) {
    Type from = term.type();
    boolean allowed =
        from.equals(type)
            || from.equals(Type.NULL)
            || (from.equals(Type.STRING) && !type.kind().isNested())
            || (type.equals(Type.STRING) && !from.kind().isNested())
            || (from.kind().isNumeric() && type.kind().isNumeric())
            || (Widening.isMoment(from) && Widening.isMoment(type));
    if (!allowed) {
      throw Operands.mismatch(term, type.toString());
    }
    return to(term, type);
  }

  private static boolean exists(Type from, Type to) {
    if (from.equals(to) || from.equals(Type.NULL) || to.equals(Type.STRING)) {
      return true;
    }
    if (from instanceof Type.ArrayOf a && to instanceof Type.ArrayOf b) {
      return exists(a.element(), b.element());
    }
    if (from instanceof Type.MapOf a && to instanceof Type.MapOf b) {
      return exists(a.key(), b.key()) && exists(a.value(), b.value());
    }
    if (from instanceof Type.Struct a && to instanceof Type.Struct b) {
      return a.fields().size() == b.fields().size()
          && IntStream.range(0, a.fields().size())
              .allMatch(i -> exists(a.fields().get(i).type(), b.fields().get(i).type()));
    }
    if (from.equals(Type.STRING)) {
      return !to.kind().isNested() && !to.equals(Type.NULL);
    }
    if (from.kind().isNumeric() || to.kind().isNumeric()) {
      Type other = from.kind().isNumeric() ? to : from;
      return other.kind().isNumeric() || other.equals(Type.BOOLEAN) || other.equals(Type.TIMESTAMP);
    }
    return Widening.isMoment(from) && Widening.isMoment(to);
  }

  /** Null when the conversion is left to the engine. */
  private static @Nullable Object exactly(Object value, Type type) {
    if (value instanceof String text
        && type.equals(Type.DATE)
        && text.length() == ISO_DATE_LENGTH) {
      try {
        return LocalDate.parse(text);
      } catch (DateTimeParseException notIso) {
        return null;
      }
    }
    if (value instanceof Number number && type.kind().isNumeric()) {
      if (type.equals(Type.DOUBLE)) {
        return number.doubleValue();
      }
      boolean floating =
          value instanceof Double || value instanceof Float || type.equals(Type.FLOAT);
      return floating ? null : Numbers.exactly(number, type);
    }
    return null;
  }
}
