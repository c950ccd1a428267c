package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;

/** An immutable, lazy, typed table that gives the same rows on every engine. */
public final class Frame {
  private final String label;
  private final Plan plan;
  private final Evaluator evaluator;

  private Frame(String label, Plan plan, Evaluator evaluator) {
    this.label = label;
    this.plan = plan;
    this.evaluator = evaluator;
  }

  /** A frame over a plan, for the runtime and for engine tests. Messages call it {@code label}. */
  public static Frame of(String label, Plan plan, Evaluator evaluator) {
    return new Frame(label, plan, evaluator);
  }

  public Plan plan() {
    return plan;
  }

  public Schema schema() {
    return plan.schema();
  }

  public Frame as(String name) {
    return new Frame(name.isEmpty() ? label : name, plan, evaluator);
  }
}
