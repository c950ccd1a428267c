package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns, constants, choices and nested values. Import them through {@link Functions}. */
public abstract sealed class ValueFunctions permits NestedFunctions {
  ValueFunctions() {}

  /**
   * A column, a struct's field as {@code "address.city"}, or a column of a named frame as {@code
   * "o.id"}.
   */
  public static Expr col(String name) {
    return Node.column(name);
  }

  /** A constant of the type that goes with its Java class. */
  public static Expr lit(@Nullable Object value) {
    return Node.value(value);
  }

  /** Starts a choice; go on with {@link Expr#when} and {@link Expr#otherwise}. */
  public static Expr when(Expr condition, @Nullable Object value) {
    return Node.call(ScalarFunction.CASE, condition, value);
  }

  public static Expr not(Expr condition) {
    return condition.not();
  }

  /** The first value that is not null. */
  public static Expr coalesce(Expr... values) {
    return Node.call(ScalarFunction.COALESCE, List.of(values));
  }

  /** The second where the first is null. */
  public static Expr nvl(Expr value, @Nullable Object other) {
    return Node.shorthand("nvl", coalesce(value, lit(other)), value, other);
  }

  /** SQL's {@code if}: the last argument where the condition is false or null. */
  public static Expr iff(Expr condition, @Nullable Object value, @Nullable Object otherwise) {
    return Node.shorthand(
        "if", when(condition, value).otherwise(otherwise), condition, value, otherwise);
  }

  /**
   * Fails with this message in each row that computes it, so it belongs in a branch of {@link
   * #when}.
   */
  public static Expr raiseError(Object message) {
    return Node.call(ScalarFunction.RAISE_ERROR, message);
  }

  /** Null where the two are equal, and otherwise the first. */
  public static Expr nullif(Expr value, Object other) {
    return Node.shorthand("nullif", when(value.eq(other), null).otherwise(value), value, other);
  }

  /** The second where the first is NaN. */
  public static Expr nanvl(Expr value, Object other) {
    return Node.shorthand("nanvl", when(value.isNaN(), other).otherwise(value), value, other);
  }

  /** Skips nulls. */
  public static Expr greatest(Expr... values) {
    return Node.call(ScalarFunction.GREATEST, List.of(values));
  }

  /** Skips nulls. */
  public static Expr least(Expr... values) {
    return Node.call(ScalarFunction.LEAST, List.of(values));
  }

  public static Expr asc(String column) {
    return col(column).asc();
  }

  public static Expr desc(String column) {
    return col(column).desc();
  }

  public static Expr array(Expr... elements) {
    return Node.call(ScalarFunction.ARRAY, List.of(elements));
  }

  /** Each field is named as its column would be. */
  public static Expr struct(Expr... fields) {
    return Node.of(Operation.Plain.STRUCT, (Object[]) fields);
  }

  public static Expr struct(String column, String... more) {
    return new Node(Operation.Plain.STRUCT, Node.columns(column, more));
  }

  /** Keys and values in turn. A null or repeated key is an error. */
  public static Expr map(Expr... keysAndValues) {
    return Node.call(ScalarFunction.MAP, List.of(keysAndValues));
  }

  /**
   * A map's value, or an array's element from 1 or, when negative, from the end. Outside the array
   * is an error.
   */
  public static Expr elementAt(Expr container, Object key) {
    return Node.call(ScalarFunction.ELEMENT_AT, container, key);
  }

  /** As {@link #elementAt}, with null past either end of an array. */
  public static Expr tryElementAt(Expr container, Object key) {
    return Node.call(ScalarFunction.TRY_ELEMENT_AT, container, key);
  }

  public static Expr size(Expr container) {
    return Node.call(ScalarFunction.SIZE, container);
  }

  public static Expr arrayContains(Expr array, Object value) {
    return Node.call(ScalarFunction.ARRAY_CONTAINS, array, value);
  }

  /** Ascending, with nulls first. */
  public static Expr sortArray(Expr array) {
    return Node.call(ScalarFunction.SORT_ARRAY, array);
  }

  /** Keeps the first of each value, null too. */
  public static Expr arrayDistinct(Expr array) {
    return Node.call(ScalarFunction.ARRAY_DISTINCT, array);
  }

  public static Expr mapKeys(Expr map) {
    return Node.call(ScalarFunction.MAP_KEYS, map);
  }

  public static Expr mapValues(Expr map) {
    return Node.call(ScalarFunction.MAP_VALUES, map);
  }

  /** A row for each element of an array, or for each {@code key} and {@code value} of a map. */
  public static Expr explode(Expr container) {
    return Node.of(Operation.Plain.EXPLODE, container);
  }

  /** As {@link #explode}, with one row of null where there is no element. */
  public static Expr explodeOuter(Expr container) {
    return Node.of(Operation.Plain.EXPLODE_OUTER, container);
  }
}
