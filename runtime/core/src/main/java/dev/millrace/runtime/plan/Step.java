package dev.millrace.runtime.plan;

import dev.millrace.api.InputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.runtime.code.SourceLines;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A transform with everything resolved that running it needs. Steps are compared by identity. */
public interface Step {
  String pipeline();

  TransformDefinition definition();

  default String name() {
    return definition().name();
  }

  /** Such as {@code Shop.java:31}, where known. */
  default Optional<String> origin() {
    return SourceLines.of(definition());
  }

  EngineProvider engine();

  /** By {@link InputSpec#name}. */
  Map<String, Binding> inputs();

  /** The steps of this run that must end first: those of its inputs and of {@code depends}. */
  List<Step> upstream();

  /** Those of {@link #upstream} that {@code depends} names. */
  List<Step> depends();

  /** Whether a selector gives exactly its name, or the alias of one of its datasets. */
  boolean isNamed();

  /** Whether a transform that the selection left out reads its unstored results. */
  boolean hasReadersLeftOut();

  /** Parameter values by name, of their declared types. */
  Map<String, Object> params();

  /**
   * A hash of code, parameters, source options, checks, outputs and {@code depends}, reaching
   * through unstored upstreams. Computed when first asked for.
   */
  String buildKey();

  /**
   * A hash of what shapes the rows: code, parameters, source options and unstored upstreams. The
   * names of the transform, its method, class, pipeline and parameters are not in it, nor are
   * checks, {@code depends}, {@code snapshot}, {@code @Incremental} and the outputs' declarations.
   *
   * <p>Inputs and outputs count by their places in the definition and not by their aliases, so two
   * that have changed places leave it as it was. The same holds for {@link #planKey}.
   */
  String codeKey();

  /**
   * A hash of the portable plans of the stored outputs, through unstored upstreams, which an edit
   * that leaves those plans as they were does not change. Empty when only a run can tell the plans.
   * It may read the inputs' schemas, and call the transform on frames with no rows.
   */
  Optional<String> planKey();

  /**
   * By name, the plans of the outputs through unstored upstreams, over the plans that {@code
   * inputs} gives for sources and datasets. Empty unless {@link #planKey} is of those very plans,
   * and no check takes rows out of them.
   */
  Optional<Map<String, Plan>> plansOver(Function<Binding, Plan> inputs);

  /** A hash of the checks alone, with those of unstored upstreams. */
  String checksKey();

  /** Whether one of those checks reads the clock, so that it has to be judged in every run. */
  boolean checksUseClock();

  /**
   * A hash of the condition of one of its checks, with the code of its lambdas. Empty when the
   * condition may rest on the clock.
   */
  Optional<String> conditionKey(Expr condition);

  /** Whether the clock or random numbers may shape the rows, here or in an unstored upstream. */
  boolean usesClock();

  /** Why its own code may take rows from elsewhere than its inputs, as from a file or a service. */
  Optional<String> outsideInput();

  /** Whether its own code takes rows, or their number, out of a frame, which no plan shows. */
  boolean collectsRows();

  /** Whether its own code can read or change its state. */
  boolean usesState();

  /**
   * Why the key cannot tell that this step's own work is current, such as {@code it reads the
   * clock} or {@code it is marked always}.
   */
  Optional<String> alwaysRuns();
}
