package dev.millrace.testkit;

import dev.millrace.api.frame.RecordMapping;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Rows that a test gives or expects: a text table, records or files. */
public final class Rows {
  private final Function<Schema, MemorySource> read;
  private final Set<String> typedColumns;

  private Rows(Set<String> typedColumns, Function<Schema, MemorySource> read) {
    this.typedColumns = typedColumns;
    this.read = read;
  }

  /**
   * A header and then one line for each row, with {@code |} between the cells.
   *
   * <pre>
   * id | name | price: decimal(8,2)
   * 1  | tea  | 4.90
   * 2  | ""   | null
   * </pre>
   *
   * <p>A column with no type takes that of the rows that it is added to or compared with, and is
   * otherwise typed as in a CSV file. An empty cell and {@code null} are null. Double quotes keep
   * text as it is.
   */
  public static Rows table(String text) {
    InlineTable table = new InlineTable(text);
    return new Rows(table.typedColumns(), table::read);
  }

  /** One row for each record, and one column for each of its components. */
  @SafeVarargs
  public static <R extends Record> Rows of(R first, R... more) {
    List<R> records = new ArrayList<>(List.of(first));
    for (R record : more) {
      records.add(record);
    }
    return ofClass(first.getClass(), records);
  }

  /** As {@link #of(Record, Record[])}, for a list that may be empty. */
  public static <R extends Record> Rows of(Class<R> type, List<R> records) {
    RecordMapping<R> mapping = RecordMapping.of(type);
    return of(
        MemorySource.ofRows(
            type.getSimpleName(), mapping.schema(), records.stream().map(mapping::toRow).toList()));
  }

  public static Rows of(MemorySource rows) {
    return new Rows(Set.of(), known -> rows);
  }

  /** Whatever a source can be: a file, a folder, a glob or a Delta table. */
  public static Rows file(String path) {
    return source(SourceSpec.of(path));
  }

  /** Files that are read with options, as {@code millrace.yaml} has them. */
  public static Rows source(SourceSpec spec) {
    return new Rows(Set.of(), known -> load(spec.path(), spec));
  }

  private static <R extends Record> Rows ofClass(Class<R> type, List<? extends Record> records) {
    return of(type, records.stream().map(type::cast).toList());
  }

  static MemorySource load(String name, SourceSpec spec) {
    Sources sources =
        new Sources(
            Path.of("").toAbsolutePath(),
            Map.of(),
            new Secrets(System.getenv()),
            Thread.currentThread().getContextClassLoader());
    return inMemory(sources.open(name, spec).all());
  }

  static MemorySource inMemory(Source rows) {
    return new MemorySource(rows.name(), rows.schema(), rows.read().toList());
  }

  /** The rows, with the types of {@code known} for the columns of a text table that have none. */
  MemorySource read(Schema known) {
    return read.apply(known);
  }

  /** Whether the test wrote down this column's type, and so means it. */
  boolean statesTypeOf(String column) {
    return typedColumns.contains(column);
  }
}
