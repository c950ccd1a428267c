package dev.millrace.cli.command;

import dev.millrace.api.spi.Source;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.source.OpenSource;
import java.nio.file.Files;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show the rows of a dataset, a source, a file or a Delta table. Needs no Spark.",
    footer = "  millrace dataset show sales/daily --version 2 --limit all --format csv")
final class DatasetShowCommand extends RowsCommand {

  @Parameters(paramLabel = "ALIAS|PATH", description = "A dataset, a source's name, or a path.")
  String name = "";

  @Override
  int execute(Millrace millrace) {
    Source source =
        at(dataset(name, millrace).orElseGet(() -> pathOrSource(millrace)), version, name);
    return print(source.schema(), source.read());
  }

  private OpenSource pathOrSource(Millrace millrace) {
    boolean looksLikeAlias = name.matches("\\w[\\w/-]*");
    if (looksLikeAlias && !isSource(name) && !Files.exists(shell().resolve(name))) {
      throw new UsageException(StoredDataset.missing(name, millrace));
    }
    return open(name, millrace);
  }
}
