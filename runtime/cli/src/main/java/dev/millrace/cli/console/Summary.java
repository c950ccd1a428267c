package dev.millrace.cli.console;

import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.history.Execution;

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
    new TransformsView(console, Execution.of(run), preview).show();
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
}
