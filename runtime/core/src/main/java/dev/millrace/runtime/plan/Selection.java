package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spelling.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Marks the nodes that the selectors name, and those that they cannot run without. */
final class Selection {
  private static final String TAG = "tag:";

  /** Selects one transform, without counting as asking for it by name. */
  private static final String ONLY = "only:";

  private final PlanRequest request;
  private final List<Node> candidates;
  private final List<Problem> problems;

  Selection(PlanRequest request, List<Node> nodes, List<Problem> problems) {
    this.request = request;
    this.candidates = nodes.stream().filter(node -> request.covers(node.pipeline())).toList();
    this.problems = problems;
  }

  void apply() {
    boolean preview = request.purpose() == PlanRequest.Purpose.PREVIEW;
    Set<Node> selected = matching(request.select());
    request.select().stream()
        .flatMap(this::parts)
        .flatMap(part -> named(part).stream())
        .forEach(node -> node.named = true);
    if (request.select().isEmpty()) {
      candidates.stream().filter(node -> !preview || !hasOnlyEffects(node)).forEach(selected::add);
    }
    selected.removeIf(node -> request.onBranch() && hasOnlyEffects(node) && !node.named);
    if (selected.removeAll(matching(request.exclude())) && selected.isEmpty()) {
      problems.add(Problem.of("--exclude leaves no transform to run."));
    }
    selected.forEach(node -> node.selected = true);
    reach(selected, node -> needed(node, preview)).forEach(node -> node.included = true);
  }

  private List<Node> needed(Node node, boolean preview) {
    List<Node> needed = new ArrayList<>();
    node.producers.forEach(
        (input, producer) -> {
          if (!producer.selected
              && (!(node.bindings.get(input) instanceof Binding.FromDataset from)
                  || (preview
                      && (from.dataset().problem().isPresent()
                          || !request.catalog().exists(from.dataset()))))) {
            needed.add(producer);
          }
        });
    return needed;
  }

  private static boolean hasOnlyEffects(Node node) {
    return node.definition().outputs().isEmpty();
  }

  /** As in dbt, one argument may hold several selectors with spaces between them. */
  private Stream<String> parts(String selector) {
    return named(selector).isEmpty() && !selector.startsWith(ONLY)
        ? Stream.of(selector.strip().split("\\s+", -1))
        : Stream.of(selector);
  }

  private Set<Node> matching(List<String> selectors) {
    Set<Node> matched = new HashSet<>();
    selectors.stream()
        .flatMap(this::parts)
        .forEach(part -> matched.addAll(named(part).isEmpty() ? matching(part) : named(part)));
    matched.removeIf(node -> !request.covers(node.pipeline()));
    return matched;
  }

  private Set<Node> matching(String selector) {
    if (selector.startsWith(ONLY) && !named(selector.substring(ONLY.length())).isEmpty()) {
      return Set.copyOf(named(selector.substring(ONLY.length())));
    }
    boolean up = selector.startsWith("+");
    boolean down = selector.length() > 1 && selector.endsWith("+");
    String core = selector.substring(up ? 1 : 0, selector.length() - (down ? 1 : 0));
    List<Node> roots = core.startsWith(TAG) ? tagged(core.substring(TAG.length())) : named(core);
    if (roots.isEmpty() && !candidates.isEmpty()) {
      Set<String> known = new TreeSet<>();
      for (Node node : candidates) {
        known.add(node.name());
        node.definition().datasets().forEach(dataset -> known.add(dataset.alias()));
        node.definition().tags().forEach(tag -> known.add(TAG + tag));
      }
      problems.add(
          Problem.of(
              "the selector '%s' matches no transform%s. Write name, +name, name+ or tag:x."
                  .formatted(selector, Names.hint(core, known))));
    }
    Set<Node> matched = reach(roots, node -> up ? node.parents : Set.of());
    matched.addAll(reach(roots, node -> down ? node.children : Set.of()));
    return matched;
  }

  /** A transform's name wins over a dataset's alias. */
  private List<Node> named(String name) {
    List<Node> byName = candidates.stream().filter(node -> node.name().equals(name)).toList();
    return byName.isEmpty()
        ? candidates.stream()
            .filter(node -> node.definition().datasets().contains(new DatasetName(name)))
            .toList()
        : byName;
  }

  private List<Node> tagged(String tag) {
    return candidates.stream().filter(node -> node.definition().tags().contains(tag)).toList();
  }

  private static Set<Node> reach(Collection<Node> roots, Function<Node, Collection<Node>> next) {
    Set<Node> reached = new HashSet<>(roots);
    Deque<Node> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      next.apply(open.pop()).stream().filter(reached::add).forEach(open::push);
    }
    return reached;
  }
}
