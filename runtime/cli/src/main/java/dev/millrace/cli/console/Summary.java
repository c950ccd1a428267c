package dev.millrace.cli.console;

import dev.millrace.runtime.event.CheckResult;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a finished run or preview did, for people. */
public final class Summary {
  private final Console console;
  private final RunResult run;
  private final boolean preview;

  public Summary(Console console, RunResult run, boolean preview) {
    this.console = console;
    this.run = run;
    this.preview = preview;
  }

  /** The first rows of each result that is in memory. */
  public void showResults(long limit) {
    if (limit == 0) {
      return;
    }
    for (RunResult.Rows rows : run.results()) {
      long count = rows.source().rowCount();
      console.result(
          Style.BOLD.on(rows.name()),
          Style.DIM.on(
              ": "
                  + (rows.complete() ? "" : "the first ")
                  + Wording.count(rows.complete() ? count : Math.min(limit, count), "row")
                  + (rows.complete() && count > limit ? ", the first " + limit + " shown" : "")));
      console.table(rows.source(), limit);
      console.result("");
    }
  }

  public void showTransforms() {
    Grid grid =
        new Grid("transform", "status", "time", "rows", "dataset", preview ? "" : "reason")
            .alignRight(2, 3);
    run.transforms().forEach(transform -> add(grid, transform));
    console.result(grid);
    showChecks();
    Map<Status, Long> counts =
        run.transforms().stream()
            .collect(
                Collectors.groupingBy(
                    TransformResult::status, TreeMap::new, Collectors.counting()));
    String tally =
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + count.getKey())
            .collect(Collectors.joining(", "));
    console.result("");
    console.result(
        (run.succeeded() ? Style.GREEN : Style.RED)
            .on((preview ? "Preview " : "Run ") + (run.succeeded() ? "succeeded" : "failed")),
        Style.PLAIN.on(
            " in "
                + Wording.duration(run.duration())
                + ": "
                + (tally.isEmpty() ? "nothing was selected" : tally)));
  }

  /** Warnings and errors, on standard error. */
  public void showTrouble(boolean verbose) {
    for (TransformResult transform : run.transforms()) {
      transform.warnings().forEach(warning -> console.warning(transform.name() + ": " + warning));
    }
    for (TransformResult transform : run.transforms()) {
      Failure failure = transform.failure();
      if (failure != null) {
        console.error(transform.name() + ": " + failure.message());
        failure.samples().forEach(sample -> console.message("  " + sample));
        if (verbose) {
          console.message(failure.trace());
        }
      }
    }
  }

  private void add(Grid grid, TransformResult transform) {
    Span status = Style.of(transform.status()).on(transform.status());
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
    Grid grid = new Grid("transform", "check", "outcome", "");
    long passed = 0;
    long broken = 0;
    for (TransformResult transform : run.transforms()) {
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
