package dev.millrace.runtime.maintain;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Columns of the result that pass up from {@code base}, such that the result's rows for one value
 * of them come from the base's rows of that value alone. What lies above the base is computed again
 * for whole keys, so it need not be repeatable.
 *
 * @param terms by the result's column, that key over the base's columns
 */
record OutputKeys(Plan base, SortedMap<Integer, Term> terms) {
  /** The keys below the topmost aggregates and windows, if the result keeps any. */
  static Optional<OutputKeys> find(Plan root, Analysis analysis) {
    SortedMap<Integer, Term> all = new TreeMap<>();
    Terms.allColumns(root.schema()).forEach(column -> all.put(all.size(), column));
    OutputKeys keys = new OutputKeys(root, all);
    boolean grouped = false;
    while (!grouped || analysis.of(keys.base).problem() != null) {
      grouped |= keys.base instanceof Plan.Aggregate || keys.base instanceof Plan.Window;
      Optional<OutputKeys> below = keys.base.accept(new Descent(keys, analysis));
      if (below.isEmpty()) {
        return below;
      }
      keys = below.get();
    }
    return Optional.of(keys);
  }

  List<Term> ofBase() {
    return List.copyOf(terms.values());
  }

  List<Term> ofResult(Schema schema) {
    return Terms.columnsAt(schema, List.copyOf(terms.keySet()));
  }

  private record Descent(OutputKeys keys, Analysis analysis)
      implements Plan.Visitor<Optional<OutputKeys>> {
    @Override
    public Optional<OutputKeys> scan(Plan.Scan scan) {
      return Optional.empty();
    }

    @Override
    public Optional<OutputKeys> held(Plan.Held held) {
      return Optional.empty();
    }

    @Override
    public Optional<OutputKeys> project(Plan.Project project) {
      return into(project.input(), project.terms()::get);
    }

    @Override
    public Optional<OutputKeys> filter(Plan.Filter filter) {
      return into(filter.input(), 0);
    }

    @Override
    public Optional<OutputKeys> join(Plan.Join join) {
      int side = analysis.of(join.left()).changes() ? 0 : 1;
      Analysis.Facts other = analysis.of(join.inputs().get(1 - side));
      return other.changes() || other.problem() != null || !JoinKeys.isRowByRow(join, side)
          ? Optional.empty()
          : into(join.inputs().get(side), side * join.left().schema().size());
    }

    @Override
    public Optional<OutputKeys> aggregate(Plan.Aggregate aggregate) {
      return into(
          aggregate.input(),
          column -> column < aggregate.keys().size() ? aggregate.keys().get(column) : null);
    }

    @Override
    public Optional<OutputKeys> window(Plan.Window window) {
      return into(
          window.input(),
          column ->
              window.partitionBy().stream()
                  .filter(key -> key instanceof Term.Column plain && plain.index() == column)
                  .findFirst()
                  .orElse(null));
    }

    @Override
    public Optional<OutputKeys> sort(Plan.Sort sort) {
      return into(sort.input(), 0);
    }

    @Override
    public Optional<OutputKeys> limit(Plan.Limit limit) {
      return Optional.empty();
    }

    @Override
    public Optional<OutputKeys> union(Plan.Union union) {
      return Optional.empty();
    }

    @Override
    public Optional<OutputKeys> explode(Plan.Explode explode) {
      return into(explode.input(), 0);
    }

    /** For an input whose columns pass through, from this position on. */
    private Optional<OutputKeys> into(Plan input, int offset) {
      return into(
          input,
          column ->
              column >= offset && column < offset + input.schema().size()
                  ? Term.Column.of(input.schema(), column - offset)
                  : null);
    }

    private Optional<OutputKeys> into(Plan input, IntFunction<@Nullable Term> definition) {
      SortedMap<Integer, Term> below = new TreeMap<>();
      keys.terms.forEach(
          (position, term) -> {
            Term defined =
                term instanceof Term.Column column ? definition.apply(column.index()) : null;
            if (defined != null) {
              below.put(position, defined);
            }
          });
      return below.isEmpty() ? Optional.empty() : Optional.of(new OutputKeys(input, below));
    }
  }
}
