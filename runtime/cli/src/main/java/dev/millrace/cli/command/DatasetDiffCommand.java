package dev.millrace.cli.command;

import dev.millrace.cli.console.DifferenceView;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compare two versions of a dataset or, with --branch, main with the branch.",
    footer = "  millrace dataset diff customers/current --branch new-prices --key customer_id")
final class DatasetDiffCommand extends ProjectCommand {
  @Parameters(paramLabel = "ALIAS", description = "The dataset.")
  String alias = "";

  @Option(
      names = "--from",
      paramLabel = "N",
      description = "The old version (default: the one before --to, or main's latest).")
  @Nullable Long from;

  @Option(names = "--to", paramLabel = "N", description = "The new version (default: the latest).")
  @Nullable Long to;

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that identify a row, to tell changed rows.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N|all",
      converter = RowLimit.class,
      description = "How many rows of each kind to show (default: 10).")
  long limit = 10;

  @Override
  int execute(Millrace millrace) {
    StoredDataset dataset = StoredDataset.named(alias, millrace);
    TableVersion after = dataset.at(to);
    TableVersion before = branch == null ? earlier(dataset, after) : onMain();
    Difference rows = Difference.between(alias, before, after);
    Difference difference = key.isEmpty() ? rows : orReject(() -> rows.byKey(key));
    if (json) {
      Map<String, @Nullable Object> document =
          Json.object(
              "dataset",
              dataset.name(),
              "branch",
              branch,
              "from",
              before.version(),
              "to",
              after.version());
      document.putAll(DifferenceView.document(difference));
      console().json(document);
      return ExitStatus.DONE;
    }
    console()
        .result(
            Style.BOLD.on(dataset.name()),
            Style.PLAIN.on(
                ", from version "
                    + before.version()
                    + (branch == null ? "" : " of main")
                    + " to version "
                    + after.version()
                    + (branch == null ? "" : " of " + branch)
                    + (difference.isEmpty() ? ": no difference" : "")));
    new DifferenceView(console(), limit, "removed", "added").show(difference, key);
    return ExitStatus.DONE;
  }

  private TableVersion earlier(StoredDataset dataset, TableVersion after) {
    if (from == null && after.version() == 0) {
      throw new UsageException(
          "Version 0 of '" + alias + "' has no earlier version to compare with");
    }
    return dataset.at(from == null ? after.version() - 1 : from);
  }

  private TableVersion onMain() {
    try (Millrace main = builder(project().loadLibraries()).build()) {
      return StoredDataset.named(alias, main).at(from);
    }
  }
}
