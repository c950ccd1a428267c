package dev.millrace.cli.command;

import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.console.Summary;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A command that executes transforms and reports how they did. */
abstract class ExecutingCommand extends EngineCommand {
  @Option(
      names = "--limit",
      paramLabel = "N|all",
      converter = RowLimit.class,
      description = "How many rows of each result to show (default: 10).")
  long limit = 10;

  private final List<String> warnings = new ArrayList<>();

  @Override
  boolean printsOnlyItsResult() {
    return json;
  }

  @Override
  void customize(Millrace.Builder builder) {
    builder.listener(
        event -> {
          if (event instanceof RunEvent.RunStarted started) {
            warnings.clear();
            started.plan().warnings().forEach(warning -> warnings.add(warning.toString()));
          }
        });
  }

  /** Prints the outcome, and returns the {@link ExitStatus}. */
  final int report(RunResult result, boolean preview) {
    Summary summary = new Summary(console(), result, preview);
    if (json) {
      console().json(RunDocument.of(result, warnings));
    } else {
      summary.showResults(limit);
      summary.showTransforms();
    }
    summary.showTrouble(verbose);
    return result.succeeded() ? ExitStatus.DONE : ExitStatus.FAILED;
  }
}
