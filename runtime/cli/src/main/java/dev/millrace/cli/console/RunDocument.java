package dev.millrace.cli.console;

import static dev.millrace.cli.console.Json.object;

import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.TransformRun;
import dev.millrace.runtime.plan.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a finished run or preview did, for programs. */
public final class RunDocument {
  private RunDocument() {}

  public static Map<String, @Nullable Object> of(RunResult run, List<String> warnings) {
    return object(
        "execution", run.execution(),
        "status", run.succeeded() ? Status.SUCCEEDED : Status.FAILED,
        "started", run.started(),
        "seconds", run.duration(),
        "warnings", warnings,
        "transforms", Execution.of(run).transforms().stream().map(RunDocument::transform).toList(),
        "results", run.results().stream().map(RunDocument::result).toList());
  }

  /** The document of a command that ended before it had a result. */
  public static Object failure(String message, List<Problem> problems) {
    return object(
        "execution",
        null,
        "status",
        Status.FAILED,
        "error",
        message,
        "problems",
        problems.stream().map(RunDocument::problem).toList(),
        "transforms",
        List.of());
  }

  private static Object problem(Problem problem) {
    return object(
        "origin", problem.origin(), "transform", problem.transform(), "message", problem.message());
  }

  static Object transform(TransformRun transform) {
    return object(
        "name", transform.name(),
        "pipeline", transform.pipeline(),
        "engine", transform.engine(),
        "status", transform.state(),
        "incremental", transform.incremental(),
        "reason", transform.reason(),
        "started", transform.started(),
        "seconds", transform.duration(),
        "tries", transform.tries(),
        "outputs", transform.outputs().stream().map(RunDocument::output).toList(),
        "checks", transform.checks().stream().map(RunDocument::check).toList(),
        "warnings", transform.warnings(),
        "error", transform.error());
  }

  public static Object output(OutputResult output) {
    return object("dataset", output.dataset(), "version", output.version(), "rows", output.rows());
  }

  private static Object check(CheckResult check) {
    return object(
        "name", check.name(),
        "target", check.target(),
        "action", check.action().name().toLowerCase(Locale.ROOT),
        "passed", check.passed(),
        "violations", check.violations(),
        "message", check.message());
  }

  private static Object result(RunResult.Rows rows) {
    return object(
        "name", rows.name(),
        "stored", rows.stored(),
        "rows", rows.complete() ? rows.source().rowCount() : null,
        "schema", Json.schema(rows.source().schema()));
  }
}
