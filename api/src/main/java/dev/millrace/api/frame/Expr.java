package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An immutable expression over a frame's columns, made with {@link Functions}. It is checked when a
 * {@link Frame} takes it. Wherever a method takes an {@code Object}, that is another expression or
 * a plain value; a {@code String} is then text, not a column's name.
 */
public sealed interface Expr permits Node {
  /** Names the column that this expression makes. */
  default Expr as(String name) {
    return Node.of(new Operation.Alias(name), this);
  }

  default Expr alias(String name) {
    return as(name);
  }

  /** Adds a number, or days to a date. */
  default Expr plus(@Nullable Object other) {
    return Node.call(ScalarFunction.ADD, this, other);
  }

  default Expr minus(@Nullable Object other) {
    return Node.call(ScalarFunction.SUBTRACT, this, other);
  }

  default Expr multiply(@Nullable Object other) {
    return Node.call(ScalarFunction.MULTIPLY, this, other);
  }

  /**
   * A decimal for decimals and otherwise a double, so 7 / 2 is 3.5. Dividing by zero is an error.
   */
  default Expr divide(@Nullable Object other) {
    return Node.call(ScalarFunction.DIVIDE, this, other);
  }

  /** The remainder, with this value's sign. */
  default Expr mod(@Nullable Object other) {
    return Node.call(ScalarFunction.REMAINDER, this, other);
  }

  default Expr negate() {
    return Node.call(ScalarFunction.NEGATE, this);
  }

  /** Null if either side is; see {@link #eqNullSafe} and {@link #isNull}. */
  default Expr eq(@Nullable Object other) {
    return Node.call(ScalarFunction.EQ, this, other);
  }

  default Expr ne(@Nullable Object other) {
    return Node.call(ScalarFunction.NE, this, other);
  }

  default Expr gt(@Nullable Object other) {
    return Node.call(ScalarFunction.GT, this, other);
  }

  default Expr ge(@Nullable Object other) {
    return Node.call(ScalarFunction.GE, this, other);
  }

  default Expr lt(@Nullable Object other) {
    return Node.call(ScalarFunction.LT, this, other);
  }

  default Expr le(@Nullable Object other) {
    return Node.call(ScalarFunction.LE, this, other);
  }

  /** Equality in which null equals null. Never null itself. */
  default Expr eqNullSafe(@Nullable Object other) {
    return Node.call(ScalarFunction.EQ_NULL_SAFE, this, other);
  }

  /** Both bounds are inclusive. */
  default Expr between(Object lower, Object upper) {
    return ge(lower).and(le(upper));
  }

  default Expr isIn(@Nullable Object... choices) {
    return isIn(Arrays.asList(choices));
  }

  default Expr isIn(Collection<?> choices) {
    List<@Nullable Object> arguments = new ArrayList<>(choices);
    arguments.add(0, this);
    return Node.call(ScalarFunction.IN, arguments);
  }

  default Expr isNull() {
    return Node.call(ScalarFunction.IS_NULL, this);
  }

  default Expr isNotNull() {
    return Node.call(ScalarFunction.IS_NOT_NULL, this);
  }

  default Expr isNaN() {
    return Node.call(ScalarFunction.IS_NAN, this);
  }

  default Expr and(@Nullable Object other) {
    return Node.logic(ScalarFunction.AND, this, other);
  }

  default Expr or(@Nullable Object other) {
    return Node.logic(ScalarFunction.OR, this, other);
  }

  default Expr not() {
    return Node.call(ScalarFunction.NOT, this);
  }

  /** Adds a branch to {@link Functions#when}. */
  default Expr when(Expr condition, @Nullable Object value) {
    return branch("when", condition, value);
  }

  /** Ends {@link Functions#when} with the value for all other rows. */
  default Expr otherwise(@Nullable Object value) {
    return branch("otherwise", value);
  }

  /** A value that the type cannot hold is an error; see {@link #tryCast}. */
  default Expr cast(Type type) {
    return Node.of(new Operation.Cast(ScalarFunction.CAST, type), this);
  }

  /** Casts to a type as {@link Type#parse} reads it. */
  default Expr cast(String type) {
    return cast(Type.parse(type));
  }

  /** Null where {@link #cast} would fail. */
  default Expr tryCast(Type type) {
    return Node.of(new Operation.Cast(ScalarFunction.TRY_CAST, type), this);
  }

  default Expr tryCast(String type) {
    return tryCast(Type.parse(type));
  }

  default Expr contains(Object text) {
    return Node.call(ScalarFunction.CONTAINS, this, text);
  }

  default Expr startsWith(Object text) {
    return Node.call(ScalarFunction.STARTS_WITH, this, text);
  }

  default Expr endsWith(Object text) {
    return Node.call(ScalarFunction.ENDS_WITH, this, text);
  }

  /** Matches the whole text: {@code %} is any run of characters and {@code _} is one. */
  default Expr like(String pattern) {
    return Node.call(ScalarFunction.LIKE, this, pattern);
  }

  /** {@link #like}, whatever the letter case. */
  default Expr ilike(String pattern) {
    return Node.shorthand(
        "ilike", Functions.lower(this).like(pattern.toLowerCase(Locale.ROOT)), this, pattern);
  }

  /** Whether a Java regular expression matches any part of the text. */
  default Expr rlike(String pattern) {
    return Node.call(ScalarFunction.RLIKE, this, pattern);
  }

  /** The same as {@link Functions#substring}. */
  default Expr substr(Object position, Object length) {
    return Functions.substring(this, position, length);
  }

  /** A struct's field. */
  default Expr getField(String name) {
    return Node.of(Operation.Plain.GET_FIELD, this, name);
  }

  /** An array's element, counted from 0, or a map's value. */
  default Expr getItem(Object key) {
    return Node.of(Operation.Plain.GET_ITEM, this, key);
  }

  /** Ascending, with nulls first. */
  default Expr asc() {
    return Node.of(new Operation.Order(true, true), this);
  }

  default Expr ascNullsFirst() {
    return asc();
  }

  default Expr ascNullsLast() {
    return Node.of(new Operation.Order(true, false), this);
  }

  /** Descending, with nulls last. */
  default Expr desc() {
    return Node.of(new Operation.Order(false, false), this);
  }

  default Expr descNullsFirst() {
    return Node.of(new Operation.Order(false, true), this);
  }

  default Expr descNullsLast() {
    return desc();
  }

  /** Computes this aggregate or window function for each row, over the row's window. */
  default Expr over(WindowSpec window) {
    return Node.of(new Operation.Over(window), this);
  }

  /** Computes this aggregate for each row, over all rows. */
  default Expr over() {
    return over(Window.partitionBy());
  }

  /** Whether this expression reads the current date or time. */
  default boolean usesClock() {
    return ((Node) this).contains(Operation.Plain.NOW::equals);
  }

  private Expr branch(String method, @Nullable Object... more) {
    Node node = (Node) this;
    if (!node.operation().equals(new Operation.Call(ScalarFunction.CASE))
        || node.arguments().size() % 2 == 1) {
      throw new SchemaException(method + "() can only follow when(), and not " + this);
    }
    List<@Nullable Object> arguments = new ArrayList<>(node.arguments());
    arguments.addAll(Arrays.asList(more));
    return Node.call(ScalarFunction.CASE, arguments);
  }
}
