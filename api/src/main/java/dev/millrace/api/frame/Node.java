package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one shape of every {@link Expr}.
 *
 * @param height the most operations on any path down from this node
 */
record Node(Operation operation, List<Node> arguments, int height) implements Expr {
  /** Expressions are walked by recursion, and this many levels fit in a default stack. */
  private static final int GREATEST_HEIGHT = 1200;

  /** A shorter chain of AND or OR keeps its shape, and so its default name. */
  private static final int LONGEST_CHAIN = 64;

  Node {
    if (height > GREATEST_HEIGHT) {
      throw new SchemaException(
          "an expression is nested more than "
              + GREATEST_HEIGHT
              + " levels deep; compute part of it first with withColumn");
    }
  }

  Node(Operation operation, List<Node> arguments) {
    this(
        operation,
        arguments,
        operation instanceof Operation.Shorthand shorthand
            ? shorthand.meaning().height
            : 1 + arguments.stream().mapToInt(Node::height).max().orElse(0));
  }

  /** AND or OR. A long chain becomes a shallow tree with its conditions in the same order. */
  static Node logic(ScalarFunction function, Expr left, @Nullable Object right) {
    Node node = call(function, left, right);
    if (node.height <= LONGEST_CHAIN) {
      return node;
    }
    List<Node> conditions = new ArrayList<>();
    node.addOperands(node.operation, conditions);
    return balanced(function, conditions);
  }

  private void addOperands(Operation operator, List<Node> found) {
    if (operation.equals(operator)) {
      arguments.forEach(argument -> argument.addOperands(operator, found));
    } else {
      found.add(this);
    }
  }

  private static Node balanced(ScalarFunction function, List<Node> conditions) {
    int half = (conditions.size() + 1) / 2;
    return conditions.size() == 1
        ? conditions.get(0)
        : call(
            function,
            balanced(function, conditions.subList(0, half)),
            balanced(function, conditions.subList(half, conditions.size())));
  }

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
