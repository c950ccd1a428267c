package dev.millrace.cli.command;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Expr;
import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Wording;
import dev.millrace.runtime.Datasets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that change one stored dataset by hand. */
final class DatasetEdits {
  private DatasetEdits() {}

  @Command(
      name = "delete",
      description = "Delete the rows that match. No run brings them back unasked.",
      footer = "  millrace dataset delete customers/history --where \"customer_id = 42\"")
  static final class Delete extends DatasetUpkeep {
    @Option(
        names = "--where",
        required = true,
        paramLabel = "PREDICATE",
        description = "An SQL condition on the dataset's columns.")
    String where = "";

    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      Expr predicate = predicate("--where", where);
      long deleted = datasets.delete(dataset.name(), predicate);
      return show(
          Json.object("dataset", dataset.name(), "rowsDeleted", deleted),
          "Deleted "
              + Wording.count(deleted, "row")
              + " of "
              + dataset.name()
              + (deleted == 0
                  ? ""
                  : ". Earlier versions keep them until a vacuum after their retention."));
    }
  }

  @Command(
      name = "rename",
      description = "Move a dataset, with its record and state, to another alias.",
      footer = "  millrace dataset rename sales/orders sales/all_orders")
  static final class Rename extends DatasetUpkeep {
    @Parameters(index = "1", paramLabel = "NEW_ALIAS", description = "Its new alias.")
    String to = "";

    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      DatasetName name = StoredDataset.name(to);
      datasets.rename(dataset.name(), name);
      return show(
          Json.object("dataset", name, "from", dataset.name()),
          "Renamed "
              + dataset.name()
              + " to "
              + name
              + ". Give the code that writes and reads it the new alias too.");
    }
  }

  @Command(
      name = "drop",
      description = "Delete a dataset with all its versions and its state.",
      footer = "  millrace dataset drop sales/old_orders")
  static final class Drop extends DatasetUpkeep {
    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      datasets.drop(dataset.name());
      return show(Json.object("dataset", dataset.name()), "Dropped " + dataset.name());
    }
  }
}
