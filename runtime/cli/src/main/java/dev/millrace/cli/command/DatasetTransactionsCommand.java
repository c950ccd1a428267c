package dev.millrace.cli.command;

import dev.millrace.api.spi.DataFile;
import dev.millrace.cli.console.Grid;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Wording;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.table.TableCommit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "transactions",
    description = "List a dataset's commits, oldest first.",
    footer = "  millrace dataset transactions sales/daily")
final class DatasetTransactionsCommand extends ProjectCommand {
  @Parameters(paramLabel = "ALIAS", description = "The dataset.")
  String alias = "";

  @Override
  int execute(Millrace millrace) {
    StoredDataset dataset = StoredDataset.named(alias, millrace);
    Grid grid =
        new Grid("version", "time", "operation", "rows added", "files added", "files removed")
            .alignRight(0, 3, 4, 5);
    List<Object> commits = new ArrayList<>();
    for (TableCommit commit : dataset.latest().history()) {
      Long rows = DataFile.rowsIn(commit.added());
      grid.add(
          commit.version(),
          Wording.time(commit.time()),
          commit.operation(),
          StoredDataset.shown(rows),
          commit.added().size(),
          commit.removed().size());
      commits.add(
          Json.object(
              "version", commit.version(),
              "time", commit.time(),
              "operation", commit.operation(),
              "rowsAdded", rows,
              "filesAdded", commit.added().size(),
              "filesRemoved", commit.removed().size()));
    }
    return show(Json.object("dataset", dataset.name(), "transactions", commits), grid);
  }
}
