package dev.millrace.runtime.plan;

import dev.millrace.api.StoreSpec;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * An aggregate or window over one batch, followed up the plan. It is harmless if no group spans two
 * of the keys or whole partitions by which the output is written.
 *
 * @param fixed terms over the present columns that have one value in each group
 * @param ranks columns that hold a row's standing in its batch, which only a filter may use
 */
record BatchGrouping(BatchFault fault, List<Term> fixed, BitSet ranks) {
  /** The same grouping, above a node whose columns are computed by {@code terms}. */
  BatchGrouping through(List<Term> terms, Schema schema) {
    return new BatchGrouping(
        fault,
        positions(terms, this::isFixed).stream()
            .<Term>mapToObj(index -> Term.Column.of(schema, index))
            .toList(),
        positions(terms, term -> term.columns().intersects(ranks)));
  }

  BatchGrouping filteredBy(Term condition) {
    BitSet unused = (BitSet) ranks.clone();
    unused.andNot(condition.columns());
    return new BatchGrouping(fault, fixed, unused);
  }

  /** The same grouping, with {@code width} other columns before its own. */
  BatchGrouping shifted(int width) {
    BitSet moved = new BitSet();
    ranks.stream().forEach(index -> moved.set(index + width));
    return new BatchGrouping(
        fault,
        fixed.stream()
            .map(
                term ->
                    term.mapColumns(
                        column ->
                            new Term.Column(column.index() + width, column.name(), column.type())))
            .toList(),
        moved);
  }

  /** A key that is missing is another check's to report. */
  boolean fits(StoreSpec store, Schema rows) {
    List<String> unit = store.wholePartitions() ? store.partitionBy() : store.keys().columns();
    return ranks.isEmpty()
        && unit.stream()
            .filter(rows::contains)
            .allMatch(name -> isFixed(Term.Column.of(rows, rows.indexOf(name))));
  }

  private boolean isFixed(Term term) {
    if (term instanceof Term.Column column) {
      return fixed.stream()
          .anyMatch(each -> each instanceof Term.Column other && other.index() == column.index());
    }
    return fixed.contains(term) || term.arguments().stream().allMatch(this::isFixed);
  }

  static BitSet positions(List<Term> terms, Predicate<Term> test) {
    BitSet found = new BitSet();
    IntStream.range(0, terms.size())
        .filter(index -> test.test(terms.get(index)))
        .forEach(found::set);
    return found;
  }
}
