package dev.millrace.runtime.run;

import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.write.Proposal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Calls an incremental transform once for each batch of its input. Where the order of batches
 * decides between two rows, one run over many batches then takes the row that many runs would.
 */
final class BatchReplay {
  private final Supplier<List<Proposal>> calls;

  BatchReplay(Step step, InputViews inputs, Function<InputViews, Call> newCall) {
    boolean hasOnlyResults =
        !step.usesState() && step.definition().outputs().stream().allMatch(OutputSpec::isReturned);
    this.calls =
        Once.of(
            () -> {
              List<InputViews> batches =
                  inputs
                      .soleAddedInput()
                      .filter(input -> hasOnlyResults)
                      .map(inputs::byBatch)
                      .orElse(List.of());
              return batches.size() < 2
                  ? List.of()
                  : batches.stream().map(newCall).map(BatchReplay::propose).toList();
            });
  }

  /** The same proposal, whose rows can be had batch by batch. No call is made before that. */
  Proposal addTo(Proposal whole) {
    Map<String, Proposal.Rows> rows = new HashMap<>(whole.rows());
    rows.replaceAll(
        (output, all) ->
            new Proposal.Rows(all.frame(), all.mode(), all.readBack(), () -> numbered(output)));
    return whole.with(rows);
  }

  private Optional<Frame> numbered(String output) {
    return Frames.numbered(
        calls.get().stream()
            .map(call -> call.rows().get(output))
            .filter(Objects::nonNull)
            .map(Proposal.Rows::frame)
            .toList());
  }

  private static Proposal propose(Call call) {
    try {
      call.run(Call.Destination.NOWHERE);
      return call.proposal();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new MillraceException("The transform failed on one batch of its input: " + e, e);
    }
  }
}
