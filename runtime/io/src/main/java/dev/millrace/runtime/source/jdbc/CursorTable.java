package dev.millrace.runtime.source.jdbc;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A table or query whose new rows are told by a cursor column. */
public final class CursorTable {
  /** Types must be known before any row is, and stay the same from run to run. */
  private static final int ROWS_FOR_OPEN_TYPES = 10_000;

  final JdbcQuery query;
  final List<JdbcColumn> columns;
  final CursorColumn cursor;
  private final Map<List<Object>, Extract> extracts = new ConcurrentHashMap<>();

  public CursorTable(
      Database database, SourceOptions options, String cursorName, @Nullable String lookback) {
    query = new JdbcQuery(database, options);
    List<JdbcColumn> described = query.describe();
    columns =
        described.stream().anyMatch(JdbcColumn::isOpen)
            ? query.copy(described, ROWS_FOR_OPEN_TYPES).settledColumns()
            : described;
    Schema schema = JdbcSource.schemaOf(columns);
    if (!schema.contains(cursorName)) {
      throw new SourceException(
          database.alias(),
          "the option 'cursor' names a column '"
              + cursorName
              + "' that it does not have"
              + Names.hint(cursorName, schema.names())
              + ".");
    }
    cursor = new CursorColumn(database.alias(), columns.get(schema.indexOf(cursorName)), lookback);
  }

  /**
   * The rows that a position has not taken, or all for null. They are fetched once, when first
   * needed.
   */
  public Extract since(@Nullable String position, Extract.Identity identity) {
    return extracts.computeIfAbsent(
        List.of(Optional.ofNullable(position), identity),
        unused ->
            new Extract(
                this,
                position == null ? CursorPosition.START : CursorPosition.parse(position),
                identity));
  }

  /** The number of rows and the highest cursor as they are now, which new rows change. */
  public String extent() {
    Database database = query.database();
    return database.transaction(
        connection -> {
          String from = " FROM (" + database.select(connection) + "\n) q";
          try (PreparedStatement count = Database.prepare(connection, "SELECT COUNT(*)" + from);
              ResultSet result = count.executeQuery()) {
            return (result.next() ? result.getLong(1) : 0)
                + " rows up to "
                + cursor.highest(from, connection);
          }
        });
  }
}
