package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnReader;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Examiner;
import dev.millrace.runtime.source.column.Sign;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Copies a result's rows to a spool, and notes what the values of open columns need. */
final class RowCopy {
  private static final int BATCH_ROWS = 16_384;
  private static final int BATCH_CHARACTERS = 1 << 22;

  private final String alias;
  private final List<JdbcColumn> columns;
  private final List<ColumnReader> readers;
  private final List<Evidence> evidence;
  private final Examiner examiner;
  private final boolean hasOpenColumns;
  private final RowSpool spool;
  private boolean isComplete = true;
  private long number;
  private int rows;
  private long characters;

  RowCopy(String alias, List<JdbcColumn> columns, SourceOptions options) {
    this.alias = alias;
    this.columns = columns;
    this.readers =
        columns.stream()
            .map(column -> new ColumnReader(Column.of(column.name(), column.type()), options))
            .toList();
    this.evidence = columns.stream().map(column -> new Evidence()).toList();
    this.examiner = new Examiner(options);
    this.hasOpenColumns = columns.stream().anyMatch(JdbcColumn::isOpen);
    this.spool = new RowSpool();
  }

  /** The values of the result's current row. */
  @Nullable Object[] values(ResultSet result) throws SQLException {
    @Nullable Object[] values = new Object[columns.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = columns.get(column).value(result, column + 1);
    }
    return values;
  }

  void add(@Nullable Object[] values) {
    number++;
    for (int index = 0; index < values.length; index++) {
      Object value = values[index];
      if (value != null) {
        add(index, value);
      } else if (isComplete) {
        readers.get(index).addNull();
      }
    }
    if (isComplete && (++rows == BATCH_ROWS || characters > BATCH_CHARACTERS)) {
      endBatch();
    }
  }

  private void add(int index, Object value) {
    JdbcColumn column = columns.get(index);
    String text = column.text(value);
    characters += text.length();
    if (column.isOpen()) {
      examine(evidence.get(index), value, text.toCharArray());
    }
    boolean isStrayBlob =
        value instanceof byte[]
            && !column.stored().equals(Type.BINARY)
            && !column.type().equals(Type.BINARY);
    if (isComplete && (isStrayBlob || !readers.get(index).addStored(text))) {
      if (!hasOpenColumns) {
        throw new SourceException(
            alias,
            "row "
                + number
                + ", column '"
                + column.name()
                + "': "
                + (isStrayBlob ? "a blob" : SourceException.quote(text))
                + " does not fit the type "
                + column.type()
                + ". Give the column's type in the option 'schema', or cast it in a query.");
      }
      isComplete = false;
    }
  }

  private void examine(Evidence seen, Object value, char[] text) {
    if (value instanceof Number) {
      examiner.jsonNumber(seen, text, 0, text.length);
    } else if (value instanceof byte[]) {
      seen.add(Sign.BYTES);
    } else {
      examiner.string(seen, text, 0, text.length, 0);
    }
  }

  private void endBatch() {
    spool.add(new Batch(rows, readers.stream().map(ColumnReader::take).toList()));
    rows = 0;
    characters = 0;
  }

  /** The columns, with a type for each open one. */
  List<JdbcColumn> settledColumns() {
    return columns.stream()
        .map(
            column ->
                column.isOpen() ? column.holding(evidence.get(column.position() - 1)) : column)
        .toList();
  }

  /** The rows, unless an open column needs another type, under which they must be fetched again. */
  Optional<RowSpool> finish() {
    if (!isComplete
        || !JdbcSource.schemaOf(columns).equals(JdbcSource.schemaOf(settledColumns()))) {
      return Optional.empty();
    } else if (rows > 0) {
      endBatch();
    }
    return Optional.of(spool);
  }
}
