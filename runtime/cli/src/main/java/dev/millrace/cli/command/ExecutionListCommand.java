package dev.millrace.cli.command;

import dev.millrace.cli.console.ExecutionView;
import dev.millrace.cli.console.Json;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.Execution;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "List runs, newest first.",
    footer = "  millrace execution list --limit 5")
final class ExecutionListCommand extends ProjectCommand {
  @Option(
      names = "--limit",
      paramLabel = "N|all",
      converter = RowLimit.class,
      description = "How many runs to list (default: 20).")
  long limit = 20;

  @Override
  int execute(Millrace millrace) {
    List<Execution> executions = history(millrace).list(limit);
    if (executions.isEmpty()) {
      console().message("No run is recorded in " + millrace.root() + ".");
    }
    return show(
        Json.object("executions", executions.stream().map(ExecutionView::summary).toList()),
        ExecutionView.list(executions));
  }
}
