package dev.millrace.examples.tpch.bench.peer;

import dev.millrace.examples.tpch.bench.Digest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** An in-memory DuckDB database, through JDBC. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;

  public DuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  /** A path as an SQL literal. */
  public static String quote(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Writes a query's rows in the format that the file's name implies. */
  public Path copy(String query, Path file) throws SQLException {
    execute("COPY (" + query + ") TO " + quote(file));
    return file;
  }

  /** Keeps a query's rows as a table, and gives the table's name. */
  public String keep(String table, String query) throws SQLException {
    execute("CREATE OR REPLACE TABLE " + table + " AS " + query);
    return table;
  }

  public List<List<@Nullable Object>> rows(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      int columns = result.getMetaData().getColumnCount();
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** The digest of a table's numeric columns. */
  public Digest numbers(String table) throws SQLException {
    StringBuilder query = new StringBuilder("SELECT count(*)");
    for (List<@Nullable Object> column :
        rows(
            "SELECT column_name FROM duckdb_columns() WHERE numeric_precision IS NOT NULL AND table_name = '"
                + table
                + "'")) {
      query
          .append(", sum(\"")
          .append(String.valueOf(column.get(0)).replace("\"", "\"\""))
          .append("\")");
    }
    List<Double> totals =
        rows(query + " FROM " + table).get(0).stream()
            .map(total -> total instanceof Number number ? number.doubleValue() : 0.0)
            .toList();
    return new Digest(totals.get(0).longValue(), totals.subList(1, totals.size()));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
