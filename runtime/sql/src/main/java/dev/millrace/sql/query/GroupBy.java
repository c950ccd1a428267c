package dev.millrace.sql.query;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AggregationClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingAnalyticsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.GroupingSetContext;

/** Reads a {@code GROUP BY} clause. */
final class GroupBy {
  private static final int MOST_SETS = 4096;

  private final Clause clause;
  private final List<Column> selected;
  private final List<Term> keys = new ArrayList<>();

  GroupBy(Clause clause, List<Column> selected) {
    this.clause = clause;
    this.selected = selected;
  }

  Groups read(AggregationClauseContext syntax) {
    List<ParserRuleContext> items = new ArrayList<>();
    syntax.groupingExpressions.forEach(
        item -> {
          Mistakes.refuse(item.name, "an alias in GROUP BY");
          items.add(item.expression());
        });
    syntax.groupingExpressionsWithGroupingAnalytics.forEach(
        item ->
            items.add(item.expression() != null ? item.expression() : item.groupingAnalytics()));
    if (items.size() == 1 && syntax.kind == null && clause.isAll(items.get(0))) {
      return groups(
          selected.stream().map(Column::term).filter(this::isRowWise).toList(), List.of());
    }
    if (syntax.kind != null) {
      List<Set<Term>> plain = items.stream().map(item -> Set.of(key(item))).toList();
      int named = keys.size();
      List<Set<Term>> sets =
          syntax.SETS() != null
              ? syntax.groupingSet().stream().map(this::set).toList()
              : syntax.ROLLUP() != null ? rollup(plain) : cube(plain);
      if (!keys.subList(0, named).containsAll(keys)) {
        throw Mistakes.at(syntax, "a grouping set has a key that does not follow GROUP BY");
      }
      return groups(keys, sets);
    }
    List<Set<Term>> sets = List.of(Set.of());
    for (ParserRuleContext item : items) {
      sets =
          product(
              sets,
              item instanceof GroupingAnalyticsContext analytics
                  ? sets(analytics)
                  : List.of(Set.of(key(item))));
    }
    return groups(
        keys,
        items.stream().anyMatch(GroupingAnalyticsContext.class::isInstance) ? sets : List.of());
  }

  private Groups groups(List<Term> all, List<Set<Term>> sets) {
    return new Groups(all, sets, clause.block().variables());
  }

  private boolean isRowWise(Term term) {
    return Stream.of(
            Derived.Aggregate.class,
            Derived.Windowed.class,
            Derived.GroupingId.class,
            Derived.Element.class)
        .noneMatch(kind -> clause.block().uses(term, kind));
  }

  private Term key(ParserRuleContext item) {
    Term key = Clause.position(item, selected).orElseGet(() -> clause.bind(item));
    if (!isRowWise(key)) {
      throw Mistakes.at(
          item,
          "GROUP BY cannot use an aggregate, a window function or a function that gives rows");
    }
    keys.add(key);
    return key;
  }

  private Set<Term> set(GroupingSetContext set) {
    return set.expression().stream().map(this::key).collect(Collectors.toSet());
  }

  private List<Set<Term>> sets(GroupingAnalyticsContext analytics) {
    if (analytics.SETS() != null) {
      return analytics.groupingElement().stream()
          .flatMap(
              element ->
                  element.groupingSet() != null
                      ? Stream.of(set(element.groupingSet()))
                      : sets(element.groupingAnalytics()).stream())
          .toList();
    }
    List<Set<Term>> parts = analytics.groupingSet().stream().map(this::set).toList();
    return analytics.ROLLUP() != null ? rollup(parts) : cube(parts);
  }

  private static List<Set<Term>> rollup(List<Set<Term>> parts) {
    return IntStream.rangeClosed(0, parts.size())
        .mapToObj(
            count -> parts.stream().limit(count).flatMap(Set::stream).collect(Collectors.toSet()))
        .toList();
  }

  private static List<Set<Term>> cube(List<Set<Term>> parts) {
    List<Set<Term>> sets = List.of(Set.of());
    for (Set<Term> part : parts) {
      sets = product(sets, List.of(part, Set.of()));
    }
    return sets;
  }

  private static List<Set<Term>> product(List<Set<Term>> first, List<Set<Term>> second) {
    if ((long) first.size() * second.size() > MOST_SETS) {
      throw new SchemaException("GROUP BY has more than " + MOST_SETS + " grouping sets");
    }
    return first.stream()
        .flatMap(
            a ->
                second.stream()
                    .map(b -> Stream.concat(a.stream(), b.stream()).collect(Collectors.toSet())))
        .toList();
  }
}
