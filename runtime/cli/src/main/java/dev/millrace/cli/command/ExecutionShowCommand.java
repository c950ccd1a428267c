package dev.millrace.cli.command;

import dev.millrace.cli.console.ExecutionView;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import picocli.CommandLine.Command;

@Command(
    name = "show",
    description = "Show what each transform of a run did, and why.",
    footer = "  millrace execution show 20240131-0900")
final class ExecutionShowCommand extends OneExecutionCommand {
  @Override
  void show(History history, Execution execution) {
    if (json) {
      console().json(ExecutionView.document(execution));
    } else {
      ExecutionView.show(console(), execution, verbose);
    }
  }
}
