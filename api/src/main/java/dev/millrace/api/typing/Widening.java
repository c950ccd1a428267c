package dev.millrace.api.typing;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the one type that values of several types are brought to. */
public final class Widening {
  private static final List<Type> INTEGRALS = List.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG);
  private static final List<Type> MOMENTS = List.of(Type.DATE, Type.TIMESTAMP_NTZ, Type.TIMESTAMP);

  private Widening() {}

  /** The common type of the terms. Text is widened first, as Spark does. */
  public static Type common(List<Term> terms) {
    Type common =
        terms.stream().anyMatch(term -> term.type().equals(Type.STRING)) ? Type.STRING : Type.NULL;
    for (Term term : terms) {
      Type wider = wider(common, term.type());
      if (wider == null) {
        throw new SchemaException(
            common + " and " + term.type() + " have no common type; cast one of them");
      }
      common = wider;
    }
    return common;
  }

  /** The terms, each cast to their common type. */
  public static List<Term> unify(List<Term> terms) {
    Type common = common(terms);
    return terms.stream().map(term -> Casts.to(term, common)).toList();
  }

  private static @Nullable Type wider(Type left, Type right) {
    if (left.equals(right) || right.equals(Type.NULL)) {
      return left;
    }
    if (left.equals(Type.NULL)) {
      return right;
    }
    if (left.kind().isNested() || right.kind().isNested()) {
      return widerNested(left, right);
    }
    if (left.equals(Type.STRING) || right.equals(Type.STRING)) {
      Type other = left.equals(Type.STRING) ? right : left;
      return other.kind().isIntegral() ? Type.LONG : other.kind().isNumeric() ? Type.DOUBLE : other;
    }
    if (left.kind().isNumeric() && right.kind().isNumeric()) {
      return widerNumber(left, right);
    }
    return isMoment(left) && isMoment(right) ? later(MOMENTS, left, right) : null;
  }

  static boolean isMoment(Type type) {
    return MOMENTS.contains(type);
  }

  private static Type widerNumber(Type left, Type right) {
    if (left.kind().isFloating() || right.kind().isFloating()) {
      return Type.DOUBLE;
    }
    if (left.kind().isIntegral() && right.kind().isIntegral()) {
      return later(INTEGRALS, left, right);
    }
    return DecimalRules.wider(DecimalRules.of(left), DecimalRules.of(right));
  }

  private static Type later(List<Type> order, Type left, Type right) {
    return order.indexOf(left) > order.indexOf(right) ? left : right;
  }

  private static @Nullable Type widerNested(Type left, Type right) {
    if (left instanceof Type.ArrayOf a && right instanceof Type.ArrayOf b) {
      Type element = wider(a.element(), b.element());
      return element == null ? null : Type.array(element);
    }
    if (left instanceof Type.MapOf a && right instanceof Type.MapOf b) {
      Type key = wider(a.key(), b.key());
      Type value = wider(a.value(), b.value());
      return key == null || value == null ? null : Type.map(key, value);
    }
    if (left instanceof Type.Struct a
        && right instanceof Type.Struct b
        && a.fields().size() == b.fields().size()) {
      List<Field> fields = new ArrayList<>();
      for (int i = 0; i < a.fields().size(); i++) {
        Field field = a.fields().get(i);
        Type type = wider(field.type(), b.fields().get(i).type());
        if (type == null || !field.name().equalsIgnoreCase(b.fields().get(i).name())) {
          return null;
        }
        fields.add(new Field(field.name(), type));
      }
      return new Type.Struct(fields);
    }
    return null;
  }
}
