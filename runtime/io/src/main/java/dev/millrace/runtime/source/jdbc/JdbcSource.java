package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnNames;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows. They are fetched once, by this process, when they are first needed: every reader
 * and every retried task then sees the same rows, and the password goes to no executor.
 */
public final class JdbcSource implements Source {
  private static final int BATCH_ROWS = 16_384;

  private final String name;
  private final SourceOptions options;
  private final List<JdbcColumn> columns;
  private final Schema schema;
  private final Supplier<MemorySource> rows;
  private @Nullable MemorySource fetched;

  public JdbcSource(String name, Database database, SourceOptions options) {
    this.name = name;
    this.options = options;
    this.columns = database.query(this::describe);
    this.schema =
        new Schema(
            columns.stream().map(column -> new Field(column.name(), column.type())).toList());
    this.rows = () -> database.query(this::fetch);
  }

  private List<JdbcColumn> describe(PreparedStatement query) throws SQLException {
    ResultSetMetaData prepared = query.getMetaData();
    if (prepared != null) {
      return columnsOf(prepared);
    }
    query.setMaxRows(1);
    try (ResultSet result = query.executeQuery()) {
      return columnsOf(result.getMetaData());
    }
  }

  private List<JdbcColumn> columnsOf(ResultSetMetaData result) throws SQLException {
    List<JdbcColumn> found = new ArrayList<>();
    ColumnNames names = new ColumnNames(name, List.of());
    for (int position = 1; position <= result.getColumnCount(); position++) {
      JdbcColumn column = JdbcColumn.of(result, position, options);
      found.add(column);
      names.addAll(List.of(column.name()));
      if (names.names().size() < found.size()) {
        throw new SourceException(
            name, "the query has two columns named '" + column.name() + "'. Rename one with AS.");
      }
    }
    names.requireDeclared(options);
    return found;
  }

  private MemorySource fetch(PreparedStatement query) throws SQLException {
    List<ColumnReader> readers =
        columns.stream()
            .map(column -> new ColumnReader(Column.of(column.name(), column.type()), options))
            .toList();
    List<Batch> batches = new ArrayList<>();
    try (ResultSet result = query.executeQuery()) {
      if (!columnsOf(result.getMetaData()).stream()
          .map(JdbcColumn::name)
          .toList()
          .equals(schema.names())) {
        throw new SourceException(name, "its columns changed during the run. Run again.");
      }
      long count = 0;
      while (result.next()) {
        count++;
        for (int column = 0; column < readers.size(); column++) {
          String text = columns.get(column).text(result);
          if (text == null) {
            readers.get(column).addNull();
          } else if (!readers.get(column).add(text)) {
            throw new SourceException(
                name,
                "row "
                    + count
                    + ", column '"
                    + schema.field(column).name()
                    + "': "
                    + SourceException.quote(text)
                    + " does not fit the type "
                    + schema.type(column)
                    + ". Give the column's type in the option 'schema', or cast it in a query.");
          }
        }
        if (count % BATCH_ROWS == 0) {
          batches.add(new Batch(BATCH_ROWS, readers.stream().map(ColumnReader::take).toList()));
        }
      }
      batches.add(
          new Batch((int) (count % BATCH_ROWS), readers.stream().map(ColumnReader::take).toList()));
    }
    return new MemorySource(name, schema, batches);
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
    return rows().estimatedBytes();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return rows().splits(request);
  }

  private synchronized MemorySource rows() {
    if (fetched == null) {
      fetched = rows.get();
    }
    return fetched;
  }
}
