package dev.millrace.runtime.source.jdbc;

import dev.millrace.runtime.source.column.ColumnNames;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Describes and runs the query for all of a source's rows. */
record JdbcQuery(Database database, SourceOptions options) {
  List<JdbcColumn> describe() {
    return database.transaction(
        connection -> {
          try (PreparedStatement query =
              Database.prepare(connection, database.select(connection))) {
            ResultSetMetaData prepared = query.getMetaData();
            if (prepared != null) {
              return columnsOf(prepared);
            }
            query.setMaxRows(1);
            try (ResultSet result = query.executeQuery()) {
              return columnsOf(result.getMetaData());
            }
          }
        });
  }

  private List<JdbcColumn> columnsOf(ResultSetMetaData result) throws SQLException {
    List<JdbcColumn> found = new ArrayList<>();
    ColumnNames names = new ColumnNames(database.alias(), List.of());
    for (int position = 1; position <= result.getColumnCount(); position++) {
      JdbcColumn column = JdbcColumn.of(result, position, database.vendor(), options);
      found.add(column);
      names.addAll(List.of(column.name()));
      if (names.names().size() < found.size()) {
        throw new SourceException(
            database.alias(),
            "the query has two columns named '" + column.name() + "'. Rename one with AS.");
      }
    }
    names.requireDeclared(options);
    return found;
  }

  /** Copies so many rows, or all for zero. */
  RowCopy copy(List<JdbcColumn> columns, int maxRows) {
    return database.transaction(
        connection -> {
          RowCopy copy = new RowCopy(database.alias(), columns, options);
          try (PreparedStatement query =
              Database.prepare(connection, database.select(connection))) {
            query.setMaxRows(maxRows);
            try (ResultSet result = query.executeQuery()) {
              requireColumns(columns, result, 0);
              while (result.next()) {
                copy.add(copy.values(result));
              }
            }
          }
          return copy;
        });
  }

  /** The result must have the columns that were described, and then so many more. */
  void requireColumns(List<JdbcColumn> columns, ResultSet result, int more) throws SQLException {
    ResultSetMetaData found = result.getMetaData();
    boolean same = found.getColumnCount() == columns.size() + more;
    for (JdbcColumn column : columns) {
      same = same && column.name().equals(found.getColumnLabel(column.position()));
    }
    if (!same) {
      throw new SourceException(database.alias(), "its columns changed during the run. Run again.");
    }
  }
}
