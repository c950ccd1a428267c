package dev.millrace.runtime.maintain;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Operands;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a sort under a limit, with some to spare, each with the weight 1. Where rows
 * are left out, a last row of weight 0 marks how far the table is complete.
 */
final class FirstRows implements Summary {
  private static final int MOST_WANTED = 10_000;
  private static final int KEPT_FOR_EACH = 10;
  private static final Long MARK = 0L;

  private final Plan.Sort sort;
  private final BitSet needed;
  private final long wanted;
  private final int kept;
  private final Plan definition;

  private FirstRows(Plan.Sort sort, BitSet needed, long wanted) {
    this.sort = sort;
    this.needed = needed;
    this.wanted = wanted;
    this.kept = (int) wanted * KEPT_FOR_EACH + 1;
    this.definition = first(narrowed(Weights.added(sort.input())), List.of());
  }

  /** {@code needed} has the columns of the sort's input that the result depends on. */
  static Optional<Summary> of(Plan.Limit limit, Plan.Sort sort, BitSet needed) {
    boolean fits =
        limit.count() > 0
            && limit.count() <= MOST_WANTED
            && limit.offset() <= MOST_WANTED
            && needed.stream()
                .allMatch(column -> Operands.isComparable(sort.schema().type(column)));
    return fits
        ? Optional.of(new FirstRows(sort, needed, limit.offset() + limit.count()))
        : Optional.empty();
  }

  /** A change with only the needed columns. */
  private Plan narrowed(Plan change) {
    List<Integer> columns = needed.stream().boxed().toList();
    return Weights.with(
        change,
        Terms.columnsAt(change.schema(), columns),
        Weights.unnamed(columns.stream().map(sort.schema()::type).toList()),
        Weights.weight(change));
  }

  private Plan first(Plan rows, List<SortKey> amongTies) {
    Stream<SortKey> order = sort.keys().stream().map(key -> key.mapTerm(Terms.onto(needed)));
    return new Plan.Limit(
        new Plan.Sort(rows, Stream.concat(order, amongTies.stream()).toList()), 0, kept);
  }

  @Override
  public Plan definition() {
    return definition;
  }

  @Override
  public Plan input() {
    return sort.input();
  }

  @Override
  public Plan node(Plan table) {
    List<Term> columns = new ArrayList<>();
    for (int column = 0; column < sort.schema().size(); column++) {
      columns.add(
          needed.get(column)
              ? Term.Column.of(table.schema(), needed.get(0, column).cardinality())
              : new Term.Literal(null, sort.schema().type(column)));
    }
    return sort.withInputs(
        List.of(new Plan.Project(new Plan.Filter(table, isRow(table)), columns, sort.schema())));
  }

  private static Term isRow(Plan table) {
    return Calls.of(ScalarFunction.NE, Weights.weight(table), new Term.Literal(MARK, Type.LONG));
  }

  @Override
  public MemorySource updated(
      MemorySource table, Analysis analysis, Evaluation evaluation, MaintainMode mode) {
    Plan change = Changes.gross(input(), analysis, evaluation);
    if (Evaluation.isKnownEmpty(change)) {
      return table;
    }
    Plan stored = new Plan.Scan(table);
    Plan rows =
        Weights.net(
            Weights.sum(List.of(stored, narrowed(change))), Terms.span(0, needed.cardinality()));
    Plan mark = new Plan.Filter(stored, Terms.condition(ScalarFunction.NOT, isRow(stored)));
    // Of the rows that tie with the mark, some may be unknown, so it comes before them.
    Plan first =
        first(Weights.sum(List.of(rows, mark)), List.of(new SortKey(isRow(stored), true, true)));
    return built(evaluation.collected(first, kept).orElseThrow());
  }

  /** Takes weighted rows in order, up to the mark. */
  @Override
  public MemorySource built(MemorySource sorted) {
    int last = needed.cardinality();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : sorted.read().toRows()) {
      long weight = (Long) requireNonNull(row.get(last));
      if (weight < 0) {
        throw new MustRebuild(Patcher.LACKS_ROWS);
      }
      if (weight == 0 && rows.size() < wanted) {
        throw new MustRebuild("too few of the rows that were kept beyond its limit are left");
      }
      for (long copy = 0; copy < weight && rows.size() < kept - 1; copy++) {
        rows.add(weighing(row, 1L));
      }
      if (weight == 0 || rows.size() == kept - 1) {
        rows.add(weighing(row, MARK));
        break;
      }
    }
    return MemorySource.ofRows("first rows", sorted.schema(), rows);
  }

  private static List<@Nullable Object> weighing(List<@Nullable Object> row, Long weight) {
    List<@Nullable Object> weighed = new ArrayList<>(row);
    weighed.set(row.size() - 1, weight);
    return weighed;
  }
}
