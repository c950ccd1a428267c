package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Functions over an array's elements, sequences and JSON. Import them through {@link Functions}.
 */
public abstract sealed class NestedFunctions extends ValueFunctions permits MathFunctions {
  NestedFunctions() {}

  /** The body's value for each element. The Java lambda is called once, to build an expression. */
  public static Expr transform(Expr array, UnaryOperator<Expr> body) {
    return each(ScalarFunction.TRANSFORM, array, body);
  }

  /** The body takes an element and its index, from 0. */
  public static Expr transform(Expr array, BinaryOperator<Expr> body) {
    return eachWithIndex(ScalarFunction.TRANSFORM, array, body);
  }

  /** The elements for which the condition is true. */
  public static Expr filter(Expr array, UnaryOperator<Expr> condition) {
    return each(ScalarFunction.FILTER, array, condition);
  }

  /** The condition takes an element and its index, from 0. */
  public static Expr filter(Expr array, BinaryOperator<Expr> condition) {
    return eachWithIndex(ScalarFunction.FILTER, array, condition);
  }

  /** Whether the condition is true for any element. If not, null if it is null for any. */
  public static Expr exists(Expr array, UnaryOperator<Expr> condition) {
    return each(ScalarFunction.EXISTS, array, condition);
  }

  /**
   * Whole numbers, dates or timestamps from start to stop, both inclusive: up or down by one, or by
   * a day.
   */
  public static Expr sequence(Expr start, Object stop) {
    return Node.call(ScalarFunction.SEQUENCE, start, stop);
  }

  /**
   * Between dates or timestamps, the step counts days. One that does not lead to the stop is an
   * error.
   */
  public static Expr sequence(Expr start, Object stop, Object step) {
    return Node.call(ScalarFunction.SEQUENCE, start, stop, step);
  }

  /**
   * Dates step by day, week, month, quarter or year, and timestamps by the units of {@code
   * timestampAdd}.
   */
  public static Expr sequence(Expr start, Object stop, Object step, String unit) {
    return Node.call(ScalarFunction.SEQUENCE, start, stop, step, unit);
  }

  /**
   * JSON text as a struct, an array or a map. A part that is missing or does not fit is null, and
   * nothing is an error.
   */
  public static Expr fromJson(Expr text, Type type) {
    return Node.of(new Operation.FromJson(type), text);
  }

  /** Takes a type as {@link Type#parse} reads it. */
  public static Expr fromJson(Expr text, String type) {
    return fromJson(text, Type.parse(type));
  }

  /** A struct, an array or a map as JSON. A struct's null fields are left out. */
  public static Expr toJson(Expr value) {
    return Node.call(ScalarFunction.TO_JSON, value);
  }

  /** The text or JSON at a path such as {@code $.items[0].id}, or null. */
  public static Expr getJsonObject(Expr text, String path) {
    return Node.call(ScalarFunction.GET_JSON_OBJECT, text, path);
  }

  private static Expr each(ScalarFunction function, Expr array, UnaryOperator<Expr> body) {
    Expr element = variable("x");
    return Node.call(function, array, body.apply(element), element);
  }

  private static Expr eachWithIndex(
      ScalarFunction function, Expr array, BinaryOperator<Expr> body) {
    Expr element = variable("x");
    Expr index = variable("i");
    return Node.call(function, array, body.apply(element, index), element, index);
  }

  private static Expr variable(String name) {
    return Node.of(new Operation.Variable(name, new Object()));
  }
}
