package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one shape of every {@link Expr}. */
record Node(Operation operation, List<Node> arguments) implements Expr {
  /** Each argument is an expression or a plain value. */
  static Node of(Operation operation, @Nullable Object... arguments) {
    return new Node(operation, values(Arrays.asList(arguments)));
  }

  static Node call(ScalarFunction function, @Nullable Object... arguments) {
    return of(new Operation.Call(function), arguments);
  }

  static Node call(ScalarFunction function, List<?> arguments) {
    return new Node(new Operation.Call(function), values(arguments));
  }

  static Node shorthand(String name, Expr meaning, @Nullable Object... shown) {
    return of(new Operation.Shorthand(name, (Node) meaning), shown);
  }

  static Node value(@Nullable Object value) {
    return value instanceof Node node ? node : Literals.of(value);
  }

  static List<Node> values(Collection<?> values) {
    return values.stream().map(Node::value).toList();
  }

  static Node column(String name) {
    return of(new Operation.Name(name));
  }

  /** Each is a column's name or an expression. */
  static List<Node> columns(Collection<?> columns) {
    return columns.stream().map(Node::nameOrExpression).toList();
  }

  static List<Node> columns(Object first, Object[] more) {
    return columns(Stream.concat(Stream.of(first), Stream.of(more)).toList());
  }

  private static Node nameOrExpression(Object column) {
    if (column instanceof Node node) {
      return node;
    }
    if (column instanceof String name) {
      return column(name);
    }
    throw new SchemaException(
        column + " is neither a column's name nor an expression; use lit() for a value");
  }

  Node argument(int index) {
    return arguments.get(index);
  }

  /** This node without aliases and shorthands around it. */
  Node core() {
    if (operation instanceof Operation.Shorthand shorthand) {
      return shorthand.meaning().core();
    }
    return operation instanceof Operation.Alias ? argument(0).core() : this;
  }

  /** The nodes that are evaluated to compute this one. */
  List<Node> operands() {
    if (operation instanceof Operation.Over over) {
      return Stream.of(
              argument(0).core().arguments, over.window().partitions(), over.window().order())
          .flatMap(List::stream)
          .toList();
    }
    return operation instanceof Operation.Shorthand shorthand
        ? List.of(shorthand.meaning())
        : arguments;
  }

  /** Whether this node or one below it does something that {@code test} accepts. */
  boolean contains(Predicate<Operation> test) {
    if (test.test(operation)) {
      return true;
    }
    for (Node operand : operands()) {
      if (operand.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** The name of the column that this expression makes. */
  String name() {
    return NodeText.name(this);
  }

  @Override
  public String toString() {
    return NodeText.describe(this);
  }
}
