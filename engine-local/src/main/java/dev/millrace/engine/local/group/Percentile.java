package dev.millrace.engine.local.group;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Term;
import java.util.function.IntToDoubleFunction;

/** The percentile that a call asks for. */
public record Percentile(double fraction) {
  public static Percentile of(AggregateCall call) {
    return new Percentile(
        ((Number) requireNonNull(((Term.Literal) call.arguments().get(1)).value())).doubleValue());
  }

  /** The percentile of one or more values, given the value at each position of their order. */
  public double among(int count, IntToDoubleFunction ascending) {
    double position = (count - 1) * fraction;
    int below = (int) Math.floor(position);
    int above = (int) Math.ceil(position);
    double lower = ascending.applyAsDouble(below);
    double higher = ascending.applyAsDouble(above);
    return below == above || lower == higher
        ? lower
        : (above - position) * lower + (position - below) * higher;
  }
}
