package dev.millrace.testkit.differential;

import dev.millrace.api.plan.Plan;
import java.util.List;

/**
 * A plan and how to judge its result.
 *
 * @param story the steps that made it, for a person to read
 */
record Case(Plan plan, Match match, List<String> story) {
  /** When two results count as the same. */
  enum Match {
    ANY_ORDER,
    SAME_ORDER,

    /** In the same order, with doubles that may differ in their last bits. */
    ROUNDED
  }
}
