package dev.millrace.api.frame;

import dev.millrace.api.plan.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes an expression for people, or as the name that Spark would give its column. */
final class NodeText {
  private final boolean quoted;

  private NodeText(boolean quoted) {
    this.quoted = quoted;
  }

  static String describe(Node node) {
    return new NodeText(true).write(node);
  }

  static String name(Node node) {
    if (node.operation() instanceof Operation.Cast
        && node.argument(0).operation() instanceof Operation.Alias) {
      return name(node.argument(0));
    }
    return node.operation() instanceof Operation.Alias alias
        ? alias.name()
        : new NodeText(false).write(node);
  }

  private String write(Node node) {
    List<String> arguments = new ArrayList<>();
    for (Node argument : node.arguments()) {
      arguments.add(write(argument));
    }
    return write(node, arguments);
  }

  private String write(Node node, List<String> arguments) {
    Operation operation = node.operation();
    if (operation instanceof Operation.Name name) {
      return name.name();
    } else if (operation instanceof Operation.Owned owned) {
      return owned.name();
    } else if (operation instanceof Operation.Value value) {
      return !quoted && value.literal().value() instanceof String text
          ? text
          : value.literal().toString();
    } else if (operation instanceof Operation.Variable variable) {
      return quoted ? variable.name() : "namedlambdavariable()";
    } else if (operation instanceof Operation.FromJson) {
      return Notation.named("from_json", arguments);
    } else if (operation instanceof Operation.Call call
        && call.function().bindsVariables()
        && !quoted) {
      String lambda = Notation.named("lambdafunction", arguments.subList(1, arguments.size()));
      return Notation.named(
          call.function().name().toLowerCase(Locale.ROOT), List.of(arguments.get(0), lambda));
    } else if (operation instanceof Operation.Call call) {
      return Notation.call(call.function(), arguments);
    } else if (operation instanceof Operation.Cast cast) {
      return Notation.cast(cast.function(), arguments.get(0), cast.type());
    } else if (operation instanceof Operation.Alias alias) {
      return arguments.get(0) + " AS " + alias.name();
    } else if (operation instanceof Operation.Order order) {
      return arguments.get(0)
          + (order.ascending() ? " ASC" : " DESC")
          + (order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    } else if (operation instanceof Operation.Shorthand shorthand) {
      return Notation.named(shorthand.name(), arguments);
    } else if (operation instanceof Operation.Aggregate aggregate) {
      return Notation.aggregate(aggregate.function(), arguments);
    } else if (operation instanceof Operation.Over over) {
      return arguments.get(0) + " OVER (" + over.window() + ")";
    } else if (operation instanceof Operation.Rule rule) {
      return rule.text().apply(arguments);
    } else if (operation instanceof Operation.Lambda lambda) {
      return Notation.named(lambda.function().name(), arguments);
    } else if (operation == Operation.Plain.GET_FIELD) {
      return arguments.get(0) + "." + name(node.argument(1));
    } else if (operation == Operation.Plain.GET_ITEM) {
      return arguments.get(0) + "[" + arguments.get(1) + "]";
    }
    return Notation.named(operation.toString().toLowerCase(Locale.ROOT), arguments);
  }
}
