package dev.millrace.cli.command;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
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
    show(history, orReject(() -> history.find(id)));
    return ExitStatus.DONE;
  }
}
