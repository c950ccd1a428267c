package dev.millrace.engine.local.optimize;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.local.term.Terms;
import java.util.IdentityHashMap;
import java.util.List;

/** Guesses sizes from the sources' row counts and the shape of conditions. Used by one thread. */
public final class Estimator {
  private static final double ROWS_PER_GROUP = 4;
  private static final double ELEMENTS_PER_ARRAY = 4;

  private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();

  public Estimate of(Plan plan) {
    Estimate estimate = known.get(plan);
    if (estimate == null) {
      estimate = guess(plan);
      known.put(plan, estimate);
    }
    return estimate;
  }

  private Estimate guess(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      return ofSource(((Columns) scan.source()).source());
    } else if (plan instanceof Plan.Filter filter) {
      return of(filter.input()).filtered(shareOf(filter.condition()));
    } else if (plan instanceof Plan.Join join) {
      return ofJoin(join);
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate.keys().isEmpty()
          ? new Estimate(1, 1)
          : of(aggregate.input()).scaled(1 / ROWS_PER_GROUP);
    } else if (plan instanceof Plan.Limit limit) {
      Estimate input = of(limit.input());
      return input.scaled(Math.min(1, (double) limit.count() / Math.max(1, input.rows())));
    } else if (plan instanceof Plan.Explode explode) {
      return of(explode.input()).scaled(ELEMENTS_PER_ARRAY);
    }
    List<Estimate> inputs = plan.inputs().stream().map(this::of).toList();
    return new Estimate(
        inputs.stream().mapToDouble(Estimate::rows).sum(),
        Math.max(1, inputs.stream().mapToDouble(Estimate::unfiltered).sum()));
  }

  private Estimate ofSource(Source source) {
    if (source instanceof SharedResult shared) {
      return of(shared.optimized());
    }
    double rows =
        (double)
            source
                .estimatedRows()
                .orElseGet(
                    () ->
                        source.estimatedBytes() / Long.BYTES / Math.max(1, source.schema().size()));
    return new Estimate(rows, Math.max(1, rows));
  }

  /** Takes a join on keys to look rows of the larger side up in the smaller. */
  private Estimate ofJoin(Plan.Join join) {
    Estimate left = of(join.left());
    Estimate right = of(join.right());
    Estimate larger = left.unfiltered() >= right.unfiltered() ? left : right;
    return switch (join.type()) {
      case SEMI -> left.filtered(right.share());
      case ANTI -> left.filtered(0.5);
      case LEFT, RIGHT, FULL -> larger;
      case INNER, CROSS ->
          join.condition().equals(Terms.TRUE)
              ? left.scaled(right.rows())
              : new Estimate(
                  larger.unfiltered() * left.share() * right.share(), larger.unfiltered());
    };
  }

  private static double shareOf(Term condition) {
    if (!(condition instanceof Term.Call call)) {
      return 0.5;
    }
    List<Term> arguments = call.arguments();
    return switch (call.function()) {
      case AND -> shareOf(arguments.get(0)) * shareOf(arguments.get(1));
      case OR -> Math.min(1, shareOf(arguments.get(0)) + shareOf(arguments.get(1)));
      case NOT -> Math.max(0.1, 1 - shareOf(arguments.get(0)));
      case EQ, EQ_NULL_SAFE, IS_NULL, LIKE, RLIKE, CONTAINS, STARTS_WITH, ENDS_WITH -> 0.1;
      case IN -> Math.min(0.5, 0.1 * (arguments.size() - 1));
      case NE, IS_NOT_NULL -> 0.9;
      default -> 0.5;
    };
  }
}
