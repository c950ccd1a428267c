package dev.millrace.engine.local.join;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.KeyFilter;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.engine.local.flow.Flow;
import dev.millrace.engine.local.spill.KeptRows;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One input of a join, which is either streamed or loaded: into memory, or else to disk. */
final class JoinInput {
  /**
   * An input that proves this many times larger than the next one's estimate is not built on
   * unseen.
   */
  private static final int SURPRISE = 4;

  private final Plan plan;
  private final int offset;
  private final JoinContext context;
  private final Estimate estimate;
  private final List<KeyFilter> filters = new ArrayList<>();
  private double shareLeft = 1;
  private @Nullable Batch rows;
  private @Nullable KeptRows spilled;

  /** {@code offset} is where its columns start among those of all the join's inputs. */
  JoinInput(Plan plan, int offset, JoinContext context) {
    this.plan = plan;
    this.offset = offset;
    this.context = context;
    this.estimate = context.estimate(plan);
  }

  /**
   * Reads the inputs from the smallest up, telling {@code loaded} of each that fits in memory, and
   * returns the one to stream. Reading ends early when {@code loaded} gives false.
   */
  static JoinInput loadAllButLargest(List<JoinInput> inputs, Predicate<JoinInput> loaded) {
    List<JoinInput> waiting = new ArrayList<>(inputs);
    // Of equals, the first one streams, which keeps the left side's order.
    Collections.reverse(waiting);
    double largest = 0;
    while (!waiting.isEmpty()) {
      JoinInput next = Collections.min(waiting, Comparator.comparingDouble(JoinInput::size));
      if (waiting.size() == 1 && largest <= Math.max(Vectors.BATCH_ROWS, SURPRISE * next.size())) {
        return next;
      }
      waiting.remove(next);
      next.load();
      largest = Math.max(largest, next.size());
      if (!next.isSpilled() && !loaded.test(next)) {
        return next;
      }
    }
    return Collections.max(inputs, Comparator.comparingDouble(JoinInput::size));
  }

  Schema schema() {
    return plan.schema();
  }

  int offset() {
    return offset;
  }

  int end() {
    return offset + schema().size();
  }

  BitSet columns() {
    return Terms.span(offset, end());
  }

  /** The term over this input alone. */
  Term own(Term term) {
    return Terms.shift(term, -offset);
  }

  boolean isLoaded() {
    return rows != null || isSpilled();
  }

  boolean isSpilled() {
    return spilled != null;
  }

  boolean isEmpty() {
    return rows != null && rows.rows() == 0;
  }

  /** Takes those of the filters, on the columns of all inputs, that concern this one. */
  void restrict(List<KeyFilter> shared) {
    filters.addAll(KeyFilter.within(shared, offset, end()));
  }

  /** Expects no more of this input to be left than is of {@code other}, whose keys restrict it. */
  void expectShareOf(JoinInput other) {
    shareLeft = Math.min(shareLeft, other.rows().rows() / other.estimate.unfiltered());
  }

  private void load() {
    KeptRows kept = context.holdings().hold(schema(), () -> context.flow(plan, filters));
    if (kept.isSpilled()) {
      spilled = kept;
    } else {
      rows = kept.toBatch(context.workers());
    }
  }

  /** The rows of an input that was loaded into memory. */
  Batch rows() {
    return requireNonNull(rows);
  }

  KeptRows spilled() {
    return requireNonNull(spilled);
  }

  Flow flow() {
    if (!isLoaded()) {
      return context.flow(plan, filters);
    }
    return (isSpilled() ? spilled().flow() : Flow.of(List.of(rows()))).bundled(context.workers());
  }

  /** Filters are guesses, so they count for at most so much: a huge input is always streamed. */
  double size() {
    return spilled != null
        ? spilled.rows()
        : rows != null
            ? rows.rows()
            : Math.max(estimate.rows() * shareLeft, estimate.unfiltered() / 8);
  }
}
