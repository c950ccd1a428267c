package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.report.Report;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The file that a report goes to. */
record ReportPage(Path file) {
  static ReportPage named(String flag, String typed, Shell shell) {
    Path file = shell.resolve(typed);
    if (!String.valueOf(file.getFileName()).matches("(?i).+\\.html?") || Files.isDirectory(file)) {
      throw new UsageException(
          flag
              + " is '"
              + typed
              + "', but must name a file that ends in .html, so that no other file is overwritten.");
    }
    return new ReportPage(file);
  }

  void write(Millrace millrace, RunOptions selection, List<Execution> executions, int rows)
      throws IOException {
    Location.of(file).write(Report.html(millrace, selection, executions, rows).getBytes(UTF_8));
  }
}
