package dev.millrace.engine.spark.outline;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Walks the part of an analyzed plan that the transform has built. Safe at any depth. */
final class UserNodes {
  private UserNodes() {}

  /** Each node once, after its children and subqueries. A marked frame is not looked into. */
  static List<LogicalPlan> bottomUp(LogicalPlan root) {
    List<LogicalPlan> order = new ArrayList<>();
    Set<LogicalPlan> done = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<LogicalPlan> open = new ArrayDeque<>(List.of(root));
    while (!open.isEmpty()) {
      LogicalPlan next = open.element();
      LogicalPlan waiting =
          below(next).stream().filter(node -> !done.contains(node)).findFirst().orElse(null);
      if (waiting == null) {
        done.add(open.pop());
        order.add(next);
      } else {
        open.push(waiting);
      }
    }
    return order;
  }

  private static List<LogicalPlan> below(LogicalPlan node) {
    List<LogicalPlan> below = new ArrayList<>();
    if (EvaluatedPlans.at(node).isEmpty()) {
      below.addAll(asJava(node.children()));
      below.addAll(asJava(node.subqueries()));
    }
    return below;
  }

  /** The expressions and all their parts. */
  static List<Expression> parts(List<? extends Expression> expressions) {
    List<Expression> parts = new ArrayList<>(expressions);
    for (int index = 0; index < parts.size(); index++) {
      parts.addAll(asJava(parts.get(index).children()));
    }
    return parts;
  }
}
