package dev.millrace.api.optimize;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.List;

/** Leaves out the files that a filter is known to have no row of, without opening them. */
public final class FileSkipping {
  private FileSkipping() {}

  /** Takes a plan whose filters have been pushed down. */
  public static Plan apply(Plan optimized) {
    return optimized.rewrite(FileSkipping::narrowed);
  }

  private static Plan narrowed(Plan node) {
    if (!(node instanceof Plan.Filter filter && filter.input() instanceof Plan.Scan scan)) {
      return node;
    }
    List<Term> hints = Terms.conjuncts(filter.condition());
    hints.removeIf(Fallibility::canFail);
    Plan narrowed = new Plan.Scan(scan.source().narrowed(hints));
    return narrowed.equals(scan) ? node : new Plan.Filter(narrowed, filter.condition());
  }
}
