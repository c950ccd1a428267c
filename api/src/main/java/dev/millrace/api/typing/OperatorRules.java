package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Arithmetic, comparison and choice. */
final class OperatorRules {
  private OperatorRules() {}

  static Term arithmetic(ScalarFunction function, Term left, Term right) {
    if (function == ScalarFunction.ADD
        && right.type().equals(Type.DATE)
        && left.type().kind().isIntegral()) {
      return arithmetic(function, right, left);
    }
    boolean adds = function == ScalarFunction.ADD || function == ScalarFunction.SUBTRACT;
    if (adds && left.type().equals(Type.DATE) && right.type().kind().isIntegral()) {
      Term days =
          function == ScalarFunction.ADD
              ? right
              : Calls.of(ScalarFunction.NEGATE, Casts.to(right, Type.INT));
      return Calls.of(ScalarFunction.DATE_ADD, left, days);
    }
    if (adds && Widening.isMoment(left.type())) {
      throw new SchemaException(
          left + " is " + left.type() + "; use dateAdd, dateDiff, timestampAdd or timestampDiff");
    }
    if (left.type().equals(Type.STRING) && right.type().equals(Type.STRING)) {
      throw new SchemaException(
          "both sides are text; cast them to numbers, or join them with concat");
    }
    Operands.number(left);
    Operands.number(right);
    if (areDecimals(left, right)) {
      Type.Decimal a = DecimalRules.ofOperand(left);
      Type.Decimal b = DecimalRules.ofOperand(right);
      return call(
          function, Casts.to(left, a), Casts.to(right, b), DecimalRules.arithmetic(function, a, b));
    }
    Type common = Widening.common(List.of(left, right));
    if (common instanceof Type.Decimal) {
      return arithmetic(function, Casts.to(left, common), Casts.to(right, common));
    }
    boolean typed = common.kind().isNumeric();
    Type type = function == ScalarFunction.DIVIDE || !typed ? Type.DOUBLE : common;
    return call(function, Casts.to(left, type), Casts.to(right, type), type);
  }

  static Term comparison(ScalarFunction function, Term left, Term right) {
    // A constant takes the other side's type where it fits, so that the column needs no cast.
    if (areDecimals(left, right)
        && left.type() instanceof Type.Decimal
        && Casts.to(right, left.type()) instanceof Term.Literal fitted) {
      return call(function, left, fitted, Type.BOOLEAN);
    }
    if (areDecimals(left, right)) {
      Type.Decimal a = DecimalRules.ofOperand(left);
      Type.Decimal b = DecimalRules.ofOperand(right);
      Type.Decimal wider = DecimalRules.wider(a, b);
      // Where 38 digits cannot hold both sides, Spark compares them rounded.
      boolean rounds = wider.scale() < Math.max(a.scale(), b.scale());
      return call(
          function,
          Casts.to(left, rounds ? wider : a),
          Casts.to(right, rounds ? wider : b),
          Type.BOOLEAN);
    }
    return new Term.Call(function, comparable(List.of(left, right)), Type.BOOLEAN);
  }

  static Term in(List<Term> arguments) {
    if (arguments.size() == 1) {
      return new Term.Literal(false, Type.BOOLEAN);
    }
    List<Term> terms = comparable(arguments);
    List<Term> choices = terms.subList(1, terms.size());
    if (choices.stream().allMatch(Term.Literal.class::isInstance)) {
      return new Term.Call(ScalarFunction.IN, terms, Type.BOOLEAN);
    }
    return Calls.combine(
        ScalarFunction.OR,
        choices.stream()
            .map(choice -> call(ScalarFunction.EQ, terms.get(0), choice, Type.BOOLEAN))
            .toList());
  }

  /** Conditions and values in turn, and perhaps a last value for the other rows. */
  static Term branches(List<Term> arguments) {
    List<Term> terms = new ArrayList<>(arguments);
    if (terms.size() % 2 == 0) {
      terms.add(new Term.Literal(null, Type.NULL));
    }
    IntPredicate isValue = i -> i % 2 == 1 || i == terms.size() - 1;
    Type type =
        Widening.common(
            IntStream.range(0, terms.size()).filter(isValue).mapToObj(terms::get).toList());
    for (int i = 0; i < terms.size(); i++) {
      terms.set(
          i, isValue.test(i) ? Casts.to(terms.get(i), type) : Operands.condition(terms.get(i)));
    }
    return new Term.Call(ScalarFunction.CASE, terms, type);
  }

  static Term choice(ScalarFunction function, List<Term> arguments) {
    if (arguments.isEmpty()) {
      throw new SchemaException("it needs at least one argument");
    }
    List<Term> terms = Widening.unify(arguments);
    if (function != ScalarFunction.COALESCE) {
      Operands.comparable(terms.get(0));
    }
    Term first = terms.get(0);
    return terms.size() == 1 || first.type().equals(Type.NULL)
        ? first
        : new Term.Call(function, terms, first.type());
  }

  private static List<Term> comparable(List<Term> arguments) {
    Type common = Widening.common(arguments);
    Type type = common.equals(Type.NULL) ? Type.BOOLEAN : common;
    return arguments.stream().map(term -> Casts.to(Operands.comparable(term), type)).toList();
  }

  private static boolean areDecimals(Term left, Term right) {
    Type.Kind a = left.type().kind();
    Type.Kind b = right.type().kind();
    return (a == Type.Kind.DECIMAL && (b == a || b.isIntegral()))
        || (b == Type.Kind.DECIMAL && a.isIntegral());
  }

  private static Term call(ScalarFunction function, Term left, Term right, Type type) {
    return new Term.Call(function, List.of(left, right), type);
  }
}
