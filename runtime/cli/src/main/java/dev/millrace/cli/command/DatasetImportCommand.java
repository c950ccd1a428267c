package dev.millrace.cli.command;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.spi.Source;
import dev.millrace.cli.console.RunDocument;
import dev.millrace.cli.console.Wording;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.event.OutputResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Store a file as a dataset, through Spark.",
    footer = "  millrace dataset import prices.csv reference/prices --mode append")
final class DatasetImportCommand extends ReadingCommand {
  enum Mode {
    OVERWRITE,
    APPEND
  }

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "A file, a folder, a glob, a Delta table or a source's name.")
  String file = "";

  @Parameters(index = "1", paramLabel = "ALIAS", description = "The dataset to write.")
  String alias = "";

  @Option(
      names = "--mode",
      paramLabel = "overwrite|append",
      description = "What happens to the dataset's rows (default: overwrite).")
  Mode mode = Mode.OVERWRITE;

  @Option(
      names = "--replace",
      description = "Overwrite it even if a transform has accumulated its rows.")
  boolean replace;

  @Override
  boolean writes() {
    return true;
  }

  @Override
  boolean takesNewBranch() {
    return true;
  }

  @Override
  int execute(Millrace millrace) {
    DatasetName dataset = StoredDataset.name(alias);
    if (replace && mode == Mode.APPEND) {
      throw new UsageException(
          "--replace overwrites the dataset, and --mode append adds to it. Give one of them.");
    }
    Source rows = open(file, millrace).all();
    OutputResult stored =
        replace
            ? millrace.datasets().replace(rows, dataset)
            : millrace.datasets().store(rows, dataset, WriteMode.valueOf(mode.name()));
    if (isSource(dataset.alias())) {
      console()
          .warning(
              "transforms read the source '%s', not this dataset. Remove it from 'sources'."
                  .formatted(dataset));
    }
    return show(
        RunDocument.output(stored),
        "Stored "
            + Wording.count(stored.rows(), "row")
            + " in "
            + dataset
            + ", which is now at version "
            + stored.version());
  }
}
