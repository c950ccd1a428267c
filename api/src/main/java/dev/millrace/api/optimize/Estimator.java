package dev.millrace.api.optimize;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** Guesses sizes from the sources' row counts and the shape of conditions. Used by one thread. */
public final class Estimator {
  private static final double ROWS_PER_GROUP = 4;
  private static final double ELEMENTS_PER_ARRAY = 4;

  private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();

  private final Function<Plan.Leaf, Estimate> leaves;

  public Estimator(Function<Plan.Leaf, Estimate> leaves) {
    this.leaves = leaves;
  }

  public Estimate of(Plan plan) {
    if (!known.containsKey(plan)) {
      for (Plan node : plan.nodes()) {
        if (!known.containsKey(node)) {
          known.put(node, node.accept(new Guess()));
        }
      }
    }
    return requireNonNull(known.get(plan));
  }

  private final class Guess implements Plan.Visitor<Estimate> {
    @Override
    public Estimate scan(Plan.Scan scan) {
      return leaves.apply(scan);
    }

    @Override
    public Estimate held(Plan.Held held) {
      return leaves.apply(held);
    }

    @Override
    public Estimate project(Plan.Project project) {
      return of(project.input());
    }

    @Override
    public Estimate filter(Plan.Filter filter) {
      return of(filter.input()).filtered(shareOf(filter.condition()));
    }

    @Override
    public Estimate join(Plan.Join join) {
      return ofJoin(join);
    }

    @Override
    public Estimate aggregate(Plan.Aggregate aggregate) {
      return aggregate.keys().isEmpty()
          ? new Estimate(1, 1)
          : of(aggregate.input()).scaled(1 / ROWS_PER_GROUP);
    }

    @Override
    public Estimate window(Plan.Window window) {
      return of(window.input());
    }

    @Override
    public Estimate sort(Plan.Sort sort) {
      return of(sort.input());
    }

    @Override
    public Estimate limit(Plan.Limit limit) {
      Estimate input = of(limit.input());
      return input.scaled(Math.min(1, (double) limit.count() / Math.max(1, input.rows())));
    }

    @Override
    public Estimate union(Plan.Union union) {
      List<Estimate> inputs = union.inputs().stream().map(Estimator.this::of).toList();
      return new Estimate(
          inputs.stream().mapToDouble(Estimate::rows).sum(),
          Math.max(1, inputs.stream().mapToDouble(Estimate::unfiltered).sum()));
    }

    @Override
    public Estimate explode(Plan.Explode explode) {
      return of(explode.input()).scaled(ELEMENTS_PER_ARRAY);
    }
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
