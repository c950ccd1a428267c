package dev.millrace.runtime.plan;

import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.plan.RowFlow.Trait;
import java.util.Optional;
import java.util.function.Function;

/** Refuses an incremental plan whose batches would not add up to the rows of a rebuild. */
public final class BatchRule {
  /** Which rows a node of a plan holds. */
  public enum Role {
    /** The rows that an input has gained. */
    ADDED,
    /** An input as the last run saw it. */
    PREVIOUS,
    /** All rows of an input. */
    WHOLE,
    /** An output as this run found it. */
    EARLIER,
    /** None of these, so its inputs tell. */
    OTHER
  }

  private BatchRule() {}

  /**
   * Why the plan may not be written, with the ways out.
   *
   * @param mode as an incremental run would write, so never {@code AUTO}
   * @param roles by a node's identity. It is asked about inner nodes too
   */
  public static Optional<String> problem(
      TransformDefinition transform,
      StoreSpec store,
      WriteMode mode,
      Plan plan,
      Function<Plan, Role> roles) {
    if (transform.incremental().map(IncrementalSpec::perBatch).orElse(true)
        || transform.inputs().stream().noneMatch(BatchRule::hasAddedRows)) {
      return Optional.empty();
    }
    RowFlow flow = RowFlows.of(plan, store, mode, roles);
    boolean onlyOutput =
        transform.outputs().stream().filter(output -> output.store() != null).count() == 1;
    Optional<BatchFault> fault =
        flow.has(Trait.READS_EARLIER) || flow.has(Trait.READS_PREVIOUS)
            ? withEarlierRows(flow, mode, onlyOutput)
            : withBatchAlone(flow, store, mode, plan);
    return fault.map(found -> found.message(store.dataset()));
  }

  static boolean hasAddedRows(InputSpec input) {
    return !input.snapshot() && input.delivery() != InputSpec.Delivery.VALUE;
  }

  private static Optional<BatchFault> withBatchAlone(
      RowFlow flow, StoreSpec store, WriteMode mode, Plan plan) {
    if (!flow.has(Trait.READS_ADDED)) {
      return when(
          mode == WriteMode.APPEND && flow.has(Trait.READS_WHOLE), BatchFault.NO_ADDED_ROWS);
    }
    return when(mode == WriteMode.OVERWRITE, BatchFault.OVERWRITE)
        .or(
            () ->
                when(
                    mode == WriteMode.REPLACE_PARTITIONS && !store.wholePartitions(),
                    BatchFault.PARTITIONS))
        .or(() -> flow.faults().stream().findFirst())
        .or(
            () ->
                flow.groupings().stream()
                    .filter(grouping -> !grouping.fits(store, plan.schema()))
                    .map(BatchGrouping::fault)
                    .findFirst());
  }

  /**
   * Whoever reads earlier rows has thought of them, so only a certain loss or repeat is refused.
   */
  private static Optional<BatchFault> withEarlierRows(
      RowFlow flow, WriteMode mode, boolean onlyOutput) {
    boolean matchesAgain = flow.has(Trait.READS_PREVIOUS) || flow.has(Trait.MATCHES_EARLIER);
    return when(
            mode == WriteMode.OVERWRITE
                && flow.has(Trait.READS_ADDED)
                && !flow.has(Trait.HOLDS_OLD_ROWS),
            BatchFault.OVERWRITE)
        .or(
            () ->
                when(
                    mode == WriteMode.APPEND && onlyOutput && flow.has(Trait.HOLDS_ALL_EARLIER),
                    BatchFault.EARLIER_ROWS))
        .or(
            () ->
                when(
                    !matchesAgain && flow.faults().contains(BatchFault.UNMATCHED),
                    BatchFault.UNMATCHED));
  }

  private static Optional<BatchFault> when(boolean condition, BatchFault fault) {
    return condition ? Optional.of(fault) : Optional.empty();
  }
}
