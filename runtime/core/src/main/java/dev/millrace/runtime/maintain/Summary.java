package dev.millrace.runtime.maintain;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;

/**
 * A small table that stands for one node of a plan and all below it. It is kept as helper data, and
 * follows the inputs' changes. What lies above the node is computed again from it.
 */
interface Summary {
  /** What the table is made from, which tells its columns and its meaning. */
  Plan definition();

  /** The node whose change {@link #updated} needs. */
  Plan input();

  /** The table from the rows of its {@link #definition}. */
  default MemorySource built(MemorySource rows) {
    return rows;
  }

  /**
   * Checks, without evaluating anything, that the table can follow these changes.
   *
   * @throws MustRebuild if it cannot
   */
  default void requireRule(Analysis analysis) {
    String problem = analysis.of(input()).problem();
    if (problem != null) {
      throw new MustRebuild(problem);
    }
  }

  /**
   * The table after the changes, or the same object if they turn out to be none.
   *
   * @throws MustRebuild if the changes reach too far
   */
  MemorySource updated(
      MemorySource table, Analysis analysis, Evaluation evaluation, MaintainMode mode);

  /** The node's rows, in the columns that the result needs, from a plan of the table's. */
  Plan node(Plan table);

  /** The most rows that the table may have. It is read and written whole, by this process. */
  default long mostRows() {
    return 2_000_000 / definition().schema().size();
  }
}
