package dev.millrace.runtime.lineage;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.runtime.lineage.Influence.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows each column of a plan's result back to the columns of the inputs that it scans. */
final class PlanColumns {
  /** A column of a scan. */
  record Origin(Plan.Scan input, String column) {}

  /** An input's column that decides which rows there are, or their order. */
  record Use(Origin origin, Role role) {}

  final Set<Use> shaping = new LinkedHashSet<>();

  private final IdentityHashMap<Plan, List<Map<Origin, Role>>> columns = new IdentityHashMap<>();
  private final Plan root;

  PlanColumns(Plan root) {
    this.root = root;
    root.nodes().forEach(node -> columns.put(node, node.accept(new Derivation(node))));
  }

  /** What feeds the result's column at this position. */
  Map<Origin, Role> feeding(int column) {
    return of(root).get(column);
  }

  private List<Map<Origin, Role>> of(Plan node) {
    return requireNonNull(columns.get(node));
  }

  /** The origins of one node's columns, from those of its inputs' columns. */
  private final class Derivation implements Plan.Visitor<List<Map<Origin, Role>>> {
    private final List<Map<Origin, Role>> seen = new ArrayList<>();

    Derivation(Plan node) {
      node.inputs().forEach(input -> seen.addAll(of(input)));
    }

    @Override
    public List<Map<Origin, Role>> scan(Plan.Scan scan) {
      return scan.schema().names().stream()
          .map(name -> Map.of(new Origin(scan, name), Role.COPIED))
          .toList();
    }

    @Override
    public List<Map<Origin, Role>> held(Plan.Held held) {
      return Collections.nCopies(held.schema().size(), Map.of());
    }

    @Override
    public List<Map<Origin, Role>> project(Plan.Project project) {
      return project.terms().stream().map(term -> value(term, seen)).toList();
    }

    @Override
    public List<Map<Origin, Role>> filter(Plan.Filter filter) {
      shape(filter.terms(), seen, Role.FILTERED);
      return seen;
    }

    @Override
    public List<Map<Origin, Role>> join(Plan.Join join) {
      shape(join.terms(), seen, Role.JOINED);
      // A semi or anti join gives only its left side.
      return seen.subList(0, join.schema().size());
    }

    @Override
    public List<Map<Origin, Role>> aggregate(Plan.Aggregate aggregate) {
      shape(aggregate.keys(), seen, Role.GROUPED);
      return Stream.concat(
              aggregate.keys().stream().map(key -> value(key, seen)),
              aggregate.calls().stream().map(call -> read(call.terms(), seen, Role.AGGREGATED)))
          .toList();
    }

    @Override
    public List<Map<Origin, Role>> window(Plan.Window window) {
      for (WindowCall call : window.calls()) {
        List<Term> terms = new ArrayList<>(call.terms());
        terms.addAll(window.partitionBy());
        window.orderBy().forEach(key -> terms.add(key.term()));
        seen.add(
            read(terms, seen, call instanceof WindowCall.Framed ? Role.AGGREGATED : Role.COMPUTED));
      }
      return seen;
    }

    @Override
    public List<Map<Origin, Role>> sort(Plan.Sort sort) {
      shape(sort.terms(), seen, Role.SORTED);
      return seen;
    }

    @Override
    public List<Map<Origin, Role>> limit(Plan.Limit limit) {
      return seen;
    }

    @Override
    public List<Map<Origin, Role>> union(Plan.Union union) {
      int width = union.schema().size();
      return IntStream.range(0, width)
          .mapToObj(
              column ->
                  merge(
                      IntStream.range(0, union.inputs().size())
                          .map(input -> input * width + column),
                      seen,
                      Role.COPIED))
          .toList();
    }

    @Override
    public List<Map<Origin, Role>> explode(Plan.Explode explode) {
      seen.add(read(explode.terms(), seen, Role.COMPUTED));
      return seen;
    }
  }

  private void shape(List<Term> terms, List<Map<Origin, Role>> seen, Role role) {
    read(terms, seen, role).keySet().forEach(origin -> shaping.add(new Use(origin, role)));
  }

  private static Map<Origin, Role> value(Term term, List<Map<Origin, Role>> seen) {
    return term instanceof Term.Column column
        ? seen.get(column.index())
        : read(List.of(term), seen, Role.COMPUTED);
  }

  private static Map<Origin, Role> read(List<Term> terms, List<Map<Origin, Role>> seen, Role role) {
    return merge(terms.stream().flatMapToInt(term -> term.columns().stream()), seen, role);
  }

  /** Of two roles on one way, the one that changes values more counts. */
  private static Map<Origin, Role> merge(IntStream used, List<Map<Origin, Role>> seen, Role least) {
    BinaryOperator<Role> stronger = BinaryOperator.maxBy(Comparator.<Role>naturalOrder());
    Map<Origin, Role> origins = new LinkedHashMap<>();
    used.forEach(
        column ->
            seen.get(column)
                .forEach(
                    (origin, role) ->
                        origins.merge(origin, stronger.apply(role, least), stronger)));
    return origins;
  }
}
