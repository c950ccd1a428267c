package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.code.Digest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plan cut in two: the {@link Summary summaries} below, and a top that is cheap to compute from
 * them.
 */
final class Summaries {
  /** A top that reads more of the input than this would cost about as much as a rebuild. */
  private static final double GREATEST_SHARE_IN_TOP = 0.25;

  private final Plan root;
  private final Set<String> unfit;
  private final Analysis analysis;
  private final IdentityHashMap<Plan, String> names = new IdentityHashMap<>();
  private final Map<String, Summary> summaries = new LinkedHashMap<>();
  private final Set<Plan> top = Collections.newSetFromMap(new IdentityHashMap<>());

  /** {@code unfit} names the summaries that have turned out too large to keep. */
  Summaries(Plan root, Set<String> unfit) {
    this.root = root;
    this.unfit = unfit;
    this.analysis = new Analysis(root, Map.of());
    top.add(root);
    List<Plan> nodes = root.nodes();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Plan node = nodes.get(i);
      if (top.contains(node) && !names.containsKey(node) && !cutAt(node)) {
        top.addAll(node.inputs());
      }
    }
    if ((double) Changes.bytesOf(top) > GREATEST_SHARE_IN_TOP * (double) Changes.bytesOf(nodes)) {
      summaries.clear();
    }
  }

  /** By a name that changes with its meaning. */
  Map<String, Summary> byName() {
    return summaries;
  }

  /** Whether the top reads one of these scans itself. */
  boolean topReads(Set<Plan.Scan> scans) {
    return top.stream().anyMatch(node -> node instanceof Plan.Scan && scans.contains(node));
  }

  /** The whole result, from a plan of each summary's table. */
  Plan over(Map<String, Plan> tables) {
    Iterator<Plan> originals = root.nodes().iterator();
    return root.rewrite(
        node -> {
          String name = names.get(originals.next());
          return name == null
              ? node
              : requireNonNull(summaries.get(name)).node(requireNonNull(tables.get(name)));
        });
  }

  /**
   * Of aggregates that follow one another the lowest is taken, since its change is the cheapest.
   */
  private boolean cutAt(Plan node) {
    if (node instanceof Plan.Aggregate && !hasTotalsBelow(node)) {
      return totals(node).map(summary -> add(node, summary)).orElse(false);
    }
    if (!(node instanceof Plan.Limit limit) || hasTotalsBelow(node)) {
      return false;
    }
    Plan below = limit.input();
    while (below instanceof Plan.Project && hasOneReader(below)) {
      below = below.inputs().get(0);
    }
    if (below instanceof Plan.Sort sort && hasOneReader(sort)) {
      FirstRows.of(limit, sort, analysis.needed(sort.input()))
          .filter(this::fits)
          .ifPresent(summary -> add(sort, summary));
    }
    return false;
  }

  private boolean hasOneReader(Plan node) {
    return root.nodes().stream()
            .flatMap(reader -> reader.inputs().stream())
            .filter(input -> Patcher.isSame(input, node))
            .count()
        == 1;
  }

  private boolean hasTotalsBelow(Plan node) {
    for (Plan above = node; above instanceof Plan.Unary unary; above = unary.input()) {
      if (totals(unary.input()).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private Optional<Summary> totals(Plan node) {
    return node instanceof Plan.Aggregate aggregate
        ? Optional.<Summary>of(new GroupTotals(aggregate, analysis.needed(node))).filter(this::fits)
        : Optional.empty();
  }

  private boolean fits(Summary summary) {
    return analysis.of(summary.input()).unrepeatable() == null && !unfit.contains(nameOf(summary));
  }

  private boolean add(Plan node, Summary summary) {
    String name = nameOf(summary) + "-" + summaries.size();
    names.put(node, name);
    summaries.put(name, summary);
    return true;
  }

  /** What {@code unfit} knows a summary by. */
  static String nameOf(Summary summary) {
    // The build's keys vouch for the code. This tells apart the ways in which it can be optimized.
    List<String> parts = new ArrayList<>();
    for (Plan node : summary.definition().nodes()) {
      parts.add(node.getClass().getSimpleName() + node.schema());
      parts.add(
          node instanceof Plan.Scan scan
              ? scan.source().name()
              : node instanceof Plan.Aggregate aggregate ? aggregate.calls().toString() : "");
      node.terms().forEach(term -> parts.add(term + " " + term.columns()));
    }
    return Digest.of(parts).substring(0, 16);
  }
}
