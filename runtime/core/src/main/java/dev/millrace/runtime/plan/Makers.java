package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Walks from a step to the steps whose unstored results it reads. */
final class Makers {
  private Makers() {}

  static List<Node> of(Node node) {
    return node.bindings.values().stream()
        .filter(Binding.FromResult.class::isInstance)
        .map(binding -> (Node) ((Binding.FromResult) binding).step())
        .toList();
  }

  /** Computes what is not yet known, each step after its makers. Safe at any depth. */
  static <T> T inOrder(Node step, Map<Node, T> known, Function<Node, T> compute) {
    Deque<Node> open = new ArrayDeque<>(List.of(step));
    while (!open.isEmpty()) {
      Node next = open.element();
      int waiting = open.size();
      of(next).stream().filter(maker -> !known.containsKey(maker)).forEach(open::push);
      if (open.size() == waiting && !known.containsKey(open.pop())) {
        known.put(next, compute.apply(next));
      }
    }
    return requireNonNull(known.get(step));
  }
}
