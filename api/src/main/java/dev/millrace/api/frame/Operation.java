package dev.millrace.api.frame;

import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.function.Function;

/** What a {@link Node} does with its arguments. */
sealed interface Operation {
  /** A column by name, perhaps with an alias before it or fields after it. */
  record Name(String name) implements Operation {}

  /** One column of one frame, wherever later operations have moved it. */
  record Owned(String name, Slot slot, Relation owner) implements Operation {}

  record Value(Term.Literal literal) implements Operation {}

  record Call(ScalarFunction function) implements Operation {}

  record Cast(ScalarFunction function, Type type) implements Operation {}

  record Alias(String name) implements Operation {}

  record Order(boolean ascending, boolean nullsFirst) implements Operation {}

  /** A function that is written with the node's arguments and computed as {@code meaning}. */
  record Shorthand(String name, Node meaning) implements Operation {}

  /** A function that brings its own type rule, and its own way to be written. */
  record Rule(Function<List<String>, String> text, Function<List<Term>, Term> term)
      implements Operation {}

  record Aggregate(AggregateFunction function) implements Operation {}

  /** Its argument is an aggregate or a {@link Positional}. */
  record Over(WindowSpec window) implements Operation {}

  record Lambda(UserFunction function) implements Operation {}

  /** An array's element or its index, known by {@code identity}. The name is for messages. */
  record Variable(String name, Object identity) implements Operation {}

  record FromJson(Type type) implements Operation {}

  /** Operations with no settings. */
  enum Plain implements Operation {
    NOW,
    STRUCT,
    GET_FIELD,
    GET_ITEM,
    EXPLODE,
    EXPLODE_OUTER,
    GROUPING
  }

  /** Functions of a row's position in a window. */
  enum Positional implements Operation {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST,
    LAST
  }
}
