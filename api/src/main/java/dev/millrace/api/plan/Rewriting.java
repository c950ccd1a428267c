package dev.millrace.api.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Walks and rebuilds plans without recursion, knowing nodes by identity. */
final class Rewriting {
  private Rewriting() {}

  private record Visit(Plan node, Iterator<Plan> inputs) {}

  static List<Plan> bottomUp(Plan root) {
    List<Plan> nodes = new ArrayList<>();
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(root, root.inputs().iterator())));
    while (!path.isEmpty()) {
      if (path.element().inputs().hasNext()) {
        Plan input = path.element().inputs().next();
        if (seen.add(input)) {
          path.push(new Visit(input, input.inputs().iterator()));
        }
      } else {
        nodes.add(path.pop().node());
      }
    }
    return nodes;
  }

  static Plan rewrite(Plan root, UnaryOperator<Plan> rule) {
    IdentityHashMap<Plan, Plan> rewritten = new IdentityHashMap<>();
    for (Plan node : bottomUp(root)) {
      List<Plan> inputs =
          node.inputs().stream().map(input -> requireNonNull(rewritten.get(input))).toList();
      rewritten.put(
          node, rule.apply(areSame(inputs, node.inputs()) ? node : node.withInputs(inputs)));
    }
    return requireNonNull(rewritten.get(root));
  }

  @SuppressWarnings(
      "ReferenceEquality") // Comparing by value would walk a shared part once for each reader.
  private static boolean areSame(List<Plan> first, List<Plan> second) {
    return IntStream.range(0, first.size()).allMatch(i -> first.get(i) == second.get(i));
  }

  static void requireSameTypes(Plan node, List<Plan> inputs) {
    if (!types(inputs).equals(types(node.inputs()))) {
      throw new IllegalArgumentException(
          node.getClass().getSimpleName()
              + " takes inputs of the types "
              + types(node.inputs())
              + ", not "
              + types(inputs));
    }
  }

  private static List<List<Type>> types(List<Plan> plans) {
    return plans.stream()
        .map(plan -> plan.schema().fields().stream().map(Field::type).toList())
        .toList();
  }
}
