package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.report.Report;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write one HTML page with the graph, lineage, checks and recent runs.",
    footer = "  millrace report examples/shop --out shop.html")
final class ReportCommand extends EngineCommand {
  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "The page (default: millrace-report.html).")
  String out = "millrace-report.html";

  @Option(
      names = "--execution",
      paramLabel = "ID",
      description = "The run to show (default: the newest).")
  @Nullable String execution;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Put each dataset's first N rows on the page (default: none).")
  int rows;

  @Override
  int execute(Millrace millrace) throws IOException {
    Path file = shell().resolve(out);
    if (rows < 0) {
      throw new UsageException("--rows is " + rows + ", but takes a number of rows.");
    }
    if (!String.valueOf(file.getFileName()).matches("(?i).+\\.html?") || Files.isDirectory(file)) {
      throw new UsageException(
          "--out is '"
              + out
              + "', but must name a file that ends in .html, so that no other file is overwritten.");
    }
    History history = history(millrace);
    List<Execution> executions =
        execution == null
            ? history.list(Report.RUNS)
            : history.upTo(orReject(() -> history.find(execution)), Report.RUNS);
    Location.of(file).write(Report.html(millrace, selection(), executions, rows).getBytes(UTF_8));
    return show(
        Json.object(
            "report",
            file.toString(),
            "execution",
            executions.isEmpty() ? null : executions.get(0).id()),
        "Wrote " + file);
  }
}
