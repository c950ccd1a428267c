package dev.millrace.cli.command;

import dev.millrace.cli.console.Json;
import dev.millrace.cli.console.Wording;
import dev.millrace.runtime.Datasets;
import dev.millrace.runtime.Millrace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that look after one stored dataset. */
abstract class DatasetUpkeep extends ProjectCommand {
  @Parameters(index = "0", paramLabel = "ALIAS", description = "The dataset.")
  String alias = "";

  abstract int execute(Datasets datasets, StoredDataset dataset);

  @Override
  boolean writes() {
    return true;
  }

  @Override
  final int execute(Millrace millrace) {
    return execute(millrace.datasets(), StoredDataset.named(alias, millrace));
  }

  @Command(
      name = "optimize",
      description = "Compact a dataset's small files. Its rows stay the same.",
      footer = "  millrace dataset optimize sales/orders")
  static final class Optimize extends DatasetUpkeep {
    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      long version = datasets.optimize(dataset.name());
      return show(
          Json.object("dataset", dataset.name(), "version", version),
          version == dataset.latest().version()
              ? dataset.name() + " has no files to compact"
              : "Compacted " + dataset.name() + ", which is now at version " + version);
    }
  }

  @Command(
      name = "vacuum",
      description = "Delete files that no recent version and no branch needs.",
      footer = "  millrace dataset vacuum sales/orders")
  static final class Vacuum extends DatasetUpkeep {
    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      long deleted = datasets.vacuum(dataset.name());
      return show(
          Json.object("dataset", dataset.name(), "filesDeleted", deleted),
          "Deleted " + Wording.count(deleted, "file") + " of " + dataset.name());
    }
  }

  @Command(
      name = "restore",
      description =
          "Make an earlier build the latest again, with its other datasets and its state.",
      footer = "  millrace dataset restore sales/daily --version 3")
  static final class Restore extends DatasetUpkeep {
    @Option(
        names = "--version",
        required = true,
        paramLabel = "N",
        description = "The version to go back to.")
    long version;

    @Override
    int execute(Datasets datasets, StoredDataset dataset) {
      long restored = datasets.restore(dataset.name(), dataset.at(version).version());
      return show(
          Json.object("dataset", dataset.name(), "version", restored),
          "Restored version " + version + " of " + dataset.name() + " as version " + restored);
    }
  }
}
