package dev.millrace.runtime.maintain;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.api.typing.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The distinct keys that a change touches, held in memory so that they can narrow scans. */
final class ChangedKeys {
  private static final int MOST_KEYS = 500_000;

  /** Under {@code AUTO}, computing more of the stored keys again is no cheaper than a rebuild. */
  private static final double GREATEST_SHARE = 0.25;

  private final Schema schema;
  private final List<List<@Nullable Object>> rows;
  private final Plan scan;

  private ChangedKeys(Schema schema, List<List<@Nullable Object>> rows) {
    this.schema = schema;
    this.rows = rows;
    this.scan = new Plan.Scan(MemorySource.ofRows("changed keys", schema, rows));
  }

  /** There is at least one term. */
  static ChangedKeys of(Plan change, List<Term> terms, Evaluation evaluation) {
    Plan distinct = distinct(change, terms);
    Optional<List<Integer>> positions = Terms.asPositions(terms);
    Optional<MemorySource> known = Evaluation.inMemory(change);
    if (known.isEmpty() || (positions.isEmpty() && known.get().rowCount() > 0)) {
      return of(List.of(distinct), evaluation);
    }
    List<Batch> keys =
        known.get().batches().stream()
            .map(batch -> batch.select(positions.orElse(List.of())))
            .toList();
    return new ChangedKeys(
        distinct.schema(), BatchReader.of(keys).toRows().stream().distinct().toList());
  }

  /** The keys of several {@link #distinct} plans of the same types. */
  static ChangedKeys of(List<Plan> distinct, Evaluation evaluation) {
    Plan all =
        distinct.size() == 1
            ? distinct.get(0)
            : distinct(Weights.sum(distinct), Terms.allColumns(distinct.get(0).schema()));
    MemorySource rows =
        evaluation
            .collected(all, MOST_KEYS)
            .orElseThrow(() -> new MustRebuild("more than " + MOST_KEYS + " keys changed"));
    return new ChangedKeys(all.schema(), rows.read().toRows());
  }

  static Plan distinct(Plan change, List<Term> terms) {
    return Weights.grouped(change, terms, List.of());
  }

  int size() {
    return rows.size();
  }

  void requireFewOf(Source stored, MaintainMode mode) {
    if (mode == MaintainMode.AUTO && size() > GREATEST_SHARE * Estimate.of(stored).rows()) {
      throw new MustRebuild("the changes reach much of its result");
    }
  }

  /** The rows in which the terms give one of the keys. Null matches null. */
  Plan matching(Plan input, List<Term> terms) {
    return rows.isEmpty()
        ? Evaluation.noRows(input.schema())
        : join(around(input, terms), terms, JoinType.SEMI);
  }

  /** Those of {@link #matching} and perhaps others, by a filter that lets a scan skip files. */
  Plan around(Plan input, List<Term> terms) {
    List<Term> bounds = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i) instanceof Term.Column column && column.type().equals(schema.type(i))) {
        Bounds.around(column, values(i)).ifPresent(bounds::add);
      }
    }
    return bounds.isEmpty() ? input : new Plan.Filter(input, Terms.and(bounds));
  }

  /** All other rows. */
  Plan notMatching(Plan input, List<Term> terms) {
    return join(input, terms, JoinType.ANTI);
  }

  private Plan join(Plan input, List<Term> terms, JoinType type) {
    List<Term> equalities = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      // Engines narrow their scans by plain equalities alone.
      ScalarFunction equals =
          values(i).contains(null) ? ScalarFunction.EQ_NULL_SAFE : ScalarFunction.EQ;
      equalities.add(
          Calls.of(
              equals, terms.get(i), Terms.shift(Term.Column.of(schema, i), input.schema().size())));
    }
    return new Plan.Join(input, scan, type, Terms.and(equalities), input.schema());
  }

  private List<@Nullable Object> values(int column) {
    return rows.stream().<@Nullable Object>map(row -> row.get(column)).toList();
  }
}
