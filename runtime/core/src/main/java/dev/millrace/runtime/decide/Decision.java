package dev.millrace.runtime.decide;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.maintain.Maintenance;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.Provenance;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a run does with a transform. {@code plan} prints it, and the runner acts on it. */
public sealed interface Decision {
  String reason();

  default List<String> warnings() {
    return List.of();
  }

  /** There is nothing to do. */
  record Current(String reason, List<String> warnings) implements Decision {}

  /** Going on would lose, double or mix rows. The reason ends with the ways on, one to a line. */
  record Stop(String reason, List<WayOn> waysOn) implements Decision {
    static Stop offering(String cause, List<WayOn> waysOn, Step step, Request request) {
      return new Stop(
          waysOn.stream()
              .map(way -> "\n  " + way.offer(request.command(), step.name()))
              .collect(Collectors.joining("", cause + (waysOn.isEmpty() ? "" : " To go on:"), "")),
          waysOn);
    }
  }

  /**
   * The transform runs.
   *
   * @param from the build that it goes on from, unless it starts from nothing
   * @param cleared datasets that start from no rows
   * @param satisfied outputs that already hold what this run would append
   * @param keepsBatches whether the batches of an open build stay. Otherwise they are taken back
   * @param keepsRejects whether quarantines grow although no output does
   * @param provenance that of the build, if it accumulates
   * @param maintenance how derived outputs are brought up to date
   */
  record Run(
      Scope scope,
      String reason,
      Request request,
      @Nullable Build from,
      Set<DatasetName> cleared,
      Set<DatasetName> satisfied,
      boolean keepsBatches,
      boolean keepsRejects,
      Provenance provenance,
      List<String> warnings,
      Maintenance maintenance)
      implements Decision {

    /** A run that no record has a say in. */
    public static Run unrecorded(Scope scope, String reason, Request request) {
      return new Run(
          scope,
          reason,
          request.unnamed(),
          null,
          Set.of(),
          Set.of(),
          false,
          false,
          Provenance.PLAIN,
          List.of(),
          Maintenance.NONE);
    }

    Run maintaining(Maintenance outputs, String why) {
      return new Run(
          scope,
          why,
          request,
          from,
          cleared,
          satisfied,
          keepsBatches,
          keepsRejects,
          provenance,
          warnings,
          outputs);
    }

    public boolean isIncremental() {
      return scope == Scope.INCREMENTAL;
    }

    /** What rows that are given in this mode, which is not {@code AUTO}, do to an output. */
    public Effect effect(DatasetName output, WriteMode mode) {
      if (cleared.contains(output)) {
        return Effect.REPLACE;
      }
      if (satisfied.contains(output) && (isIncremental() || mode == WriteMode.APPEND)) {
        return Effect.KEEP;
      }
      return mode.isKeyed()
          ? Effect.REVISE
          : mode == WriteMode.APPEND ? Effect.APPEND : Effect.REPLACE;
    }
  }

  /** Which rows a run reads. */
  enum Scope {
    /** What the inputs gained. */
    INCREMENTAL,
    /** Everything. */
    SNAPSHOT,
    /** Everything, and from no state. */
    REBUILD
  }
}
