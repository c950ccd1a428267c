package dev.millrace.cli.command;

import dev.millrace.api.spelling.Names;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.console.Wording;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.export.TerminalText;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.history.LogLine;
import dev.millrace.runtime.history.TransformRun;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "log",
    description = "Print what a run's transforms logged.",
    footer = "  millrace execution log --transform byCustomer")
final class ExecutionLogCommand extends OneExecutionCommand {
  @Option(names = "--transform", paramLabel = "NAME", description = "Only this transform's lines.")
  @Nullable String transform;

  @Override
  void show(History history, Execution execution) {
    List<String> names = execution.transforms().stream().map(TransformRun::name).toList();
    if (transform != null && !names.contains(transform)) {
      throw new UsageException(
          "No transform '"
              + transform
              + "' in the run "
              + execution.id()
              + Names.hint(transform, names));
    }
    List<LogLine> lines =
        history.log(execution).stream()
            .filter(line -> transform == null || line.transform().equals(transform))
            .toList();
    if (json) {
      console()
          .json(
              Json.object(
                  "execution",
                  execution.id(),
                  "lines",
                  lines.stream()
                      .map(
                          line ->
                              Json.object(
                                  "time",
                                  line.time(),
                                  "transform",
                                  line.transform().isEmpty() ? null : line.transform(),
                                  "text",
                                  line.text()))
                      .toList()));
      return;
    }
    for (LogLine line : lines) {
      console()
          .result(
              Style.DIM.on(Wording.time(line.time()) + " "),
              Style.CYAN.on(
                  line.transform().isEmpty() ? "" : TerminalText.line(line.transform()) + " "),
              Style.PLAIN.on(line.text().replace("\n", "\n  ")));
    }
  }
}
