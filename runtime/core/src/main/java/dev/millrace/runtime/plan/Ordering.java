package dev.millrace.runtime.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts each node after its parents, and rejects cycles. */
final class Ordering {
  private Ordering() {}

  static List<Node> of(List<Node> nodes) {
    Set<Node> done = new LinkedHashSet<>();
    Map<Node, Iterator<Node>> open = new HashMap<>();
    Deque<Node> path = new ArrayDeque<>();
    for (Node start : nodes) {
      if (!done.contains(start)) {
        path.push(start);
      }
      while (!path.isEmpty()) {
        Iterator<Node> parents =
            open.computeIfAbsent(path.element(), node -> node.parents.iterator());
        if (!parents.hasNext()) {
          open.remove(path.element());
          done.add(path.pop());
          continue;
        }
        Node parent = parents.next();
        if (open.containsKey(parent)) {
          rejectCycle(parent, path);
        } else if (!done.contains(parent)) {
          path.push(parent);
        }
      }
    }
    return List.copyOf(done);
  }

  /** The path runs against the data, so read from its top it is in the order that rows flow. */
  private static void rejectCycle(Node first, Deque<Node> path) {
    List<Node> cycle = new ArrayList<>(List.of(first));
    path.stream().takeWhile(node -> !node.equals(first)).forEach(cycle::add);
    Problem problem =
        Problem.of(
            first.definition(),
            "it is in a cycle: %s -> %s. Remove one of these inputs or depends."
                .formatted(
                    cycle.stream()
                        .map(node -> node.nameFor(first))
                        .collect(Collectors.joining(" -> ")),
                    first.name()));
    cycle.forEach(node -> node.problems.add(problem));
  }
}
