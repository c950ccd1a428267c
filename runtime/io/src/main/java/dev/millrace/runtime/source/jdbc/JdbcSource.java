package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.option.SourceOptions;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows from a database. They are fetched once, by this process, when they are first needed: every
 * reader and every retried task then sees the same rows, and the password goes to no executor.
 */
public final class JdbcSource implements Source {
  private final String name;
  private final Schema schema;
  private final Supplier<RowSpool> fetch;
  private @Nullable RowSpool rows;

  JdbcSource(String name, List<JdbcColumn> columns, Supplier<RowSpool> fetch) {
    this.name = name;
    this.schema = schemaOf(columns);
    this.fetch = fetch;
  }

  /** All rows. Where their values decide a type, they are fetched at once. */
  public static Source of(Database database, SourceOptions options) {
    JdbcQuery query = new JdbcQuery(database, options);
    List<JdbcColumn> described = query.describe();
    if (described.stream().noneMatch(JdbcColumn::isOpen)) {
      return new JdbcSource(
          database.alias(), described, () -> query.copy(described, 0).finish().orElseThrow());
    }
    RowCopy first = query.copy(described, 0);
    List<JdbcColumn> columns = first.settledColumns();
    Optional<RowSpool> kept = first.finish();
    return new JdbcSource(
        database.alias(),
        columns,
        () -> kept.or(() -> query.copy(columns, 0).finish()).orElseThrow());
  }

  static Schema schemaOf(List<JdbcColumn> columns) {
    return new Schema(
        columns.stream().map(column -> new Field(column.name(), column.type())).toList());
  }

  synchronized RowSpool rows() {
    if (rows == null) {
      rows = fetch.get();
    }
    return rows;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long estimatedBytes() {
    return rows().bytes();
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(rows().rows());
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return rows().splits(request.columns());
  }
}
