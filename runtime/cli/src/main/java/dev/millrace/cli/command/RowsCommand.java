package dev.millrace.cli.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import dev.millrace.cli.console.FirstRows;
import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.source.OpenSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that prints the rows of datasets, sources or files. */
abstract class RowsCommand extends ReadingCommand {
  private static final long TABLE_ROWS = 20;

  @Option(
      names = "--version",
      paramLabel = "N",
      description = "An earlier version of a dataset or Delta table.")
  @Nullable Long version;

  @Option(
      names = "--limit",
      paramLabel = "N|all",
      converter = RowLimit.class,
      description = "How many rows (default: 20 in a table, otherwise all).")
  @Nullable Long limit;

  @Option(
      names = "--format",
      paramLabel = "table|jsonl|csv",
      completionCandidates = Formats.Printed.class,
      description = "How to print the rows (default: table; jsonl with --json).")
  @Nullable Format format;

  final long rowLimit() {
    return limit != null ? limit : format() == Format.TABLE ? TABLE_ROWS : RowLimit.ALL;
  }

  final int print(Schema schema, BatchReader all) {
    FirstRows rows = new FirstRows(all, rowLimit());
    console().rows(format(), schema, rows);
    if (limit == null && rows.leftSomeOut()) {
      console().message("These are the first " + rowLimit() + " rows. --limit all shows the rest.");
    }
    return ExitStatus.DONE;
  }

  /** The rows of the given version, or else the latest. */
  static Source at(OpenSource source, @Nullable Long version, String name) {
    if (source instanceof OpenSource.Table table) {
      return StoredDataset.at(table.version(), version, name).read(name);
    }
    if (version != null) {
      throw new UsageException(
          "'" + name + "' is not a dataset or a Delta table, so it has no versions");
    }
    return source.all();
  }

  static Optional<OpenSource> dataset(String name, Millrace millrace) {
    DatasetName dataset = new DatasetName(name);
    if (dataset.problem().isPresent()) {
      return Optional.empty();
    }
    return millrace.datasets().find(dataset).map(table -> new OpenSource.Table(name, table));
  }

  private Format format() {
    if (format == Format.PARQUET) {
      throw new UsageException(
          requireNonNull(spec).qualifiedName().replaceFirst("^millrace ", "")
              + " prints a table, jsonl or csv");
    }
    return format != null ? format : json ? Format.JSONL : Format.TABLE;
  }
}
