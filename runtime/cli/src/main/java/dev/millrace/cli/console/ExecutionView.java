package dev.millrace.cli.console;

import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.TransformRun;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recorded runs, for people and for programs. */
public final class ExecutionView {
  private ExecutionView() {}

  public static Grid list(List<Execution> executions) {
    Grid grid =
        new Grid("execution", "status", "started", "time", "rows", "transforms").alignRight(3, 4);
    for (Execution execution : executions) {
      grid.add(
          execution.id(),
          Style.of(execution.state()).on(execution.state()),
          Wording.time(execution.started()),
          Wording.duration(execution.duration()),
          Wording.number(execution.rows()),
          TransformsView.tally(execution));
    }
    return grid;
  }

  public static Map<String, @Nullable Object> summary(Execution execution) {
    return Json.object(
        "execution",
        execution.id(),
        "status",
        execution.state(),
        "started",
        execution.started(),
        "seconds",
        execution.duration(),
        "rows",
        execution.rows(),
        "counts",
        execution.counts());
  }

  public static Object document(Execution execution) {
    Map<String, @Nullable Object> document = summary(execution);
    document.put(
        "transforms", execution.transforms().stream().map(RunDocument::transform).toList());
    return document;
  }

  public static void show(Console console, Execution execution, boolean verbose) {
    console.result(
        Style.BOLD.on(execution.id()),
        Style.DIM.on(" started " + Wording.time(execution.started())));
    console.result("");
    new TransformsView(console, execution, false).show();
    for (TransformRun transform : execution.transforms()) {
      transform
          .warnings()
          .forEach(
              warning ->
                  console.result(
                      Style.YELLOW.on("warning: "),
                      Style.PLAIN.on(transform.name() + ": " + warning)));
      if (transform.error() != null) {
        console.result(
            Style.RED.on("error: "), Style.PLAIN.on(transform.name() + ": " + transform.error()));
      }
      if (verbose && transform.trace() != null) {
        console.result(transform.trace());
      }
    }
  }
}
