package dev.millrace.cli.command;

import dev.millrace.cli.console.Json;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.report.Report;
import java.io.IOException;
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
    ReportPage page = ReportPage.named("--out", out, shell());
    if (rows < 0) {
      throw new UsageException("--rows is " + rows + ", but takes a number of rows.");
    }
    History history = history(millrace);
    List<Execution> executions =
        execution == null
            ? history.list(Report.RUNS)
            : history.upTo(orReject(() -> history.find(execution)), Report.RUNS);
    page.write(millrace, selection(), executions, rows);
    return show(
        Json.object(
            "report",
            page.file().toString(),
            "execution",
            executions.isEmpty() ? null : executions.get(0).id()),
        "Wrote " + page.file());
  }
}
