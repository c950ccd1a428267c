package dev.millrace.cli.console;

import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.State;
import dev.millrace.runtime.history.TransformRun;
import java.util.stream.Collectors;

/**
 * A run's transforms, its checks and its outcome, whether it has just ended or is in the history.
 */
final class TransformsView {
  private final Console console;
  private final Execution execution;
  private final boolean preview;

  TransformsView(Console console, Execution execution, boolean preview) {
    this.console = console;
    this.execution = execution;
    this.preview = preview;
  }

  static String tally(Execution execution) {
    return execution.transforms().isEmpty()
        ? "nothing was selected"
        : execution.counts().entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "));
  }

  void show() {
    Grid grid =
        new Grid("transform", "status", "time", "rows", "dataset", preview ? "" : "reason")
            .alignRight(2, 3);
    execution.transforms().forEach(transform -> add(grid, transform));
    console.result(grid);
    showChecks();
    boolean ended = execution.state() == State.SUCCEEDED || execution.state() == State.FAILED;
    console.result("");
    console.result(
        Style.of(execution.state()).on((preview ? "Preview " : "Run ") + execution.state()),
        Style.PLAIN.on(
            (ended ? " in " : " after ")
                + Wording.duration(execution.duration())
                + ": "
                + tally(execution)));
  }

  private void add(Grid grid, TransformRun transform) {
    Span status = Style.of(transform.state()).on(transform.state());
    String time = transform.tries() == 0 ? "" : Wording.duration(transform.duration());
    String reason =
        preview ? "" : (transform.incremental() ? "incremental: " : "") + transform.reason();
    if (transform.outputs().isEmpty()) {
      grid.add(transform.name(), status, time, "", "", Style.DIM.on(reason));
    }
    boolean first = true;
    for (OutputResult output : transform.outputs()) {
      String rows = transform.tries() == 0 ? "" : Wording.number(output.rows());
      String dataset =
          output.dataset() + (preview || output.version() < 0 ? "" : " v" + output.version());
      if (first) {
        grid.add(transform.name(), status, time, rows, dataset, Style.DIM.on(reason));
      } else {
        grid.add("", "", "", rows, dataset);
      }
      first = false;
    }
  }

  private void showChecks() {
    Grid grid = new Grid("transform", "check", "outcome", "detail");
    long passed = 0;
    long broken = 0;
    for (TransformRun transform : execution.transforms()) {
      for (CheckResult check : transform.checks()) {
        if (check.passed()) {
          passed++;
        } else {
          broken++;
          grid.add(transform.name(), check.name(), outcome(check), check.message());
        }
      }
    }
    if (passed + broken > 0) {
      console.result("");
      console.result(passed + " of " + Wording.count(passed + broken, "check") + " passed");
    }
    if (broken > 0) {
      console.result(grid);
    }
  }

  private static Span outcome(CheckResult check) {
    return switch (check.action()) {
      case FAIL -> Style.RED.on("failed");
      case WARN -> Style.YELLOW.on("warned");
      case DROP -> Style.YELLOW.on("dropped");
      case QUARANTINE -> Style.YELLOW.on("quarantined");
    };
  }
}
