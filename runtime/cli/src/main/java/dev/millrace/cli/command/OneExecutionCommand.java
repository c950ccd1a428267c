package dev.millrace.cli.command;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.history.TransformRun;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command about one recorded run. */
abstract class OneExecutionCommand extends ProjectCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "The run's id, or its start or end (default: the newest run).")
  @Nullable String id;

  abstract void show(History history, Execution execution);

  @Override
  final int execute(Millrace millrace) {
    History history = history(millrace);
    Execution execution = orReject(() -> history.find(id));
    for (TransformRun transform : execution.transforms()) {
      millrace.secrets().spare(transform.pipeline());
      millrace.secrets().spare(transform.name());
    }
    show(history, execution);
    return ExitStatus.DONE;
  }
}
