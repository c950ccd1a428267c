package dev.millrace.runtime.run;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.decide.Effect;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.write.BuildWriter;
import dev.millrace.runtime.write.Proposal;
import java.util.List;
import java.util.Optional;

/**
 * Judges a quarantine's rows again, and moves those that now pass to where they were going.
 *
 * @param target the input or output that they were taken from
 */
public record Release(Step step, DatasetName quarantine, CheckSpec.Side side, String target) {

  /** Fails unless it can be told where the quarantine's rows belong. */
  public static Release of(Step step, DatasetName quarantine) {
    TransformDefinition transform = step.definition();
    List<Release> feeding =
        transform.checks().stream()
            .filter(
                spec -> spec.checks().stream().map(Check::quarantine).anyMatch(quarantine::equals))
            .map(spec -> new Release(step, quarantine, spec.side(), spec.target()))
            .distinct()
            .toList();
    if (feeding.size() != 1) {
      throw refusal(
          quarantine,
          feeding.isEmpty()
              ? "no check of " + step.name() + " sends rows there"
              : "it mixes the rows of several inputs or outputs. Give each its own quarantine");
    }
    Release release = feeding.get(0);
    if (!release.isReadOnce()) {
      throw refusal(quarantine, step.name() + " judges those rows again whenever it runs. Run it");
    }
    return release;
  }

  private boolean isReadOnce() {
    TransformDefinition transform = step.definition();
    return side == CheckSpec.Side.INPUT
        ? transform.incremental().isPresent()
            && transform.inputs().stream()
                .anyMatch(input -> input.name().equals(target) && !input.snapshot())
        : store()
            .filter(store -> Effect.declaredMode(transform, store) != WriteMode.OVERWRITE)
            .isPresent();
  }

  private Optional<StoreSpec> store() {
    return step.definition().outputs().stream()
        .filter(output -> output.name().equals(target))
        .findFirst()
        .map(OutputSpec::store);
  }

  void run(BuildWriter stored, Call call, InputViews inputs) throws Exception {
    Frame all =
        stored.found(quarantine).orElseThrow(() -> refusal(quarantine, "it has not been built"));
    if (side == CheckSpec.Side.INPUT) {
      inputs.addOnly(target, all);
      call.run(new Call.Destination(stored::found, null));
      stored.release(quarantine, call.proposal(), Frames.empty(all));
      return;
    }
    StoreSpec store = store().orElseThrow();
    KeySpec keys = store.keys();
    Frame held = Frames.empty(all);
    Frame rows = all;
    Optional<Frame> existing = stored.found(store.dataset());
    if (!keys.columns().isEmpty() && keys.orderBy() == null && existing.isPresent()) {
      // With nothing to order them, a row may be older than the stored row of its key.
      Frame known = Frames.select(existing.get(), keys.columns());
      held = Frames.matching(all, known, JoinType.SEMI);
      rows = Frames.matching(all, known, JoinType.ANTI);
    }
    rows = store.mode() == WriteMode.HISTORY ? rows.drop(keys.validFrom(), keys.validTo()) : rows;
    WriteMode mode = keys.columns().isEmpty() ? WriteMode.APPEND : store.mode();
    stored.release(
        quarantine,
        call.proposal(target, new Proposal.Rows(rows.drop(Checker.FAILED_CHECKS), mode, false)),
        held);
  }

  private static MillraceException refusal(DatasetName quarantine, String problem) {
    return new MillraceException(
        "Cannot release the rows of '" + quarantine + "': " + problem + ".");
  }
}
