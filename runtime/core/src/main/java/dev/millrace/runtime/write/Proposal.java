package dev.millrace.runtime.write;

import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.maintain.Patch;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a transform gives its stored outputs.
 *
 * @param rows by output
 * @param checkers by output. Their rejects, and those of the inputs, are in {@code verdicts}
 */
public record Proposal(
    Map<String, Rows> rows, Function<String, Checker> checkers, Verdicts verdicts) {
  public Proposal with(Map<String, Rows> other) {
    return new Proposal(other, checkers, verdicts);
  }

  /**
   * The rows of one output, in a mode other than {@code AUTO}.
   *
   * @param readBack whether they may build on the output's earlier rows
   * @param batches the same rows, numbered by the input batch that each came from, where there were
   *     several and that can be told
   * @param patch turns the stored rows into these, which then need not be evaluated
   */
  public record Rows(
      Frame frame,
      WriteMode mode,
      boolean readBack,
      Supplier<Optional<Frame>> batches,
      @Nullable Patch patch) {
    public Rows(Frame frame, WriteMode mode, boolean readBack, Supplier<Optional<Frame>> batches) {
      this(frame, mode, readBack, batches, null);
    }

    /** The same rows, as a patch makes them. */
    public Rows by(Patch change) {
      return change.replacesAll()
          ? new Rows(Frames.over(frame, change.insert()), mode, readBack)
          : new Rows(frame, mode, readBack, batches, change);
    }

    public Rows(Frame frame, WriteMode mode, boolean readBack) {
      this(frame, mode, readBack, Optional::empty);
    }
  }
}
