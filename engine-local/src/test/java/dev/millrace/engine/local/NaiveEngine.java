package dev.millrace.engine.local;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Evaluates a plan as its documentation reads: row by row, with no optimizer, index or thread. */
final class NaiveEngine {
  private NaiveEngine() {}

  static List<List<Object>> rows(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return scan.source().read().toRows();
    } else if (plan instanceof Plan.Join join) {
      return join(join);
    } else if (plan instanceof Plan.Union union) {
      return union.inputs().stream().flatMap(input -> rows(input).stream()).toList();
    }
    Plan input = ((Plan.Unary) plan).input();
    NaiveRows rows = new NaiveRows(input.schema(), rows(input));
    if (plan instanceof Plan.Project project) {
      return rows.evaluate(project.terms());
    } else if (plan instanceof Plan.Filter filter) {
      return rows.where(filter.condition()).values();
    } else if (plan instanceof Plan.Sort sort) {
      return rows.sorted(sort.keys()).values();
    } else if (plan instanceof Plan.Limit limit) {
      return rows.values().stream().skip(limit.offset()).limit(limit.count()).toList();
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate(aggregate, rows);
    } else if (plan instanceof Plan.Window window) {
      return rows.groups(window.partitionBy()).stream()
          .flatMap(partition -> NaiveWindows.apply(window, partition).stream())
          .toList();
    }
    return explode((Plan.Explode) plan, rows);
  }

  private static List<List<Object>> aggregate(Plan.Aggregate aggregate, NaiveRows rows) {
    List<List<Object>> results = new ArrayList<>();
    for (NaiveRows group :
        aggregate.keys().isEmpty() ? List.of(rows) : rows.groups(aggregate.keys())) {
      List<Object> keys =
          aggregate.keys().isEmpty() ? List.of() : group.evaluate(aggregate.keys()).get(0);
      results.add(
          concat(
              keys,
              aggregate.calls().stream().map(call -> NaiveAggregates.apply(call, group)).toList()));
    }
    return results;
  }

  private static List<List<Object>> explode(Plan.Explode explode, NaiveRows rows) {
    List<List<Object>> results = new ArrayList<>();
    List<Object> arrays = rows.evaluate(explode.array());
    for (int row = 0; row < arrays.size(); row++) {
      List<?> elements = arrays.get(row) == null ? List.of() : (List<?>) arrays.get(row);
      for (Object element :
          elements.isEmpty() && explode.outer() ? Collections.singletonList(null) : elements) {
        results.add(concat(rows.values().get(row), Collections.singletonList(element)));
      }
    }
    return results;
  }

  private static List<List<Object>> join(Plan.Join join) {
    List<List<Object>> left = rows(join.left());
    List<List<Object>> right = rows(join.right());
    List<List<Object>> pairs =
        left.stream().flatMap(own -> right.stream().map(other -> concat(own, other))).toList();
    List<Object> matches =
        new NaiveRows(join.left().schema().plus(join.right().schema().fields()), pairs)
            .evaluate(join.condition());
    JoinType type = join.type();
    List<List<Object>> results = new ArrayList<>();
    BitSet leftMatched = new BitSet();
    BitSet rightMatched = new BitSet();
    for (int pair = 0; pair < pairs.size(); pair++) {
      if (Objects.equals(matches.get(pair), true)) {
        leftMatched.set(pair / right.size());
        rightMatched.set(pair % right.size());
        results.add(pairs.get(pair));
      }
    }
    if (type == JoinType.SEMI || type == JoinType.ANTI) {
      return IntStream.range(0, left.size())
          .filter(row -> leftMatched.get(row) == (type == JoinType.SEMI))
          .mapToObj(left::get)
          .toList();
    }
    for (int row = 0; row < left.size(); row++) {
      if (!leftMatched.get(row) && (type == JoinType.LEFT || type == JoinType.FULL)) {
        results.add(concat(left.get(row), Collections.nCopies(join.right().schema().size(), null)));
      }
    }
    for (int row = 0; row < right.size(); row++) {
      if (!rightMatched.get(row) && (type == JoinType.RIGHT || type == JoinType.FULL)) {
        results.add(concat(Collections.nCopies(join.left().schema().size(), null), right.get(row)));
      }
    }
    return results;
  }

  static List<Object> concat(List<?> first, List<?> second) {
    List<Object> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
