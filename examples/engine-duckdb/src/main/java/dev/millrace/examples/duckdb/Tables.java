package dev.millrace.examples.duckdb;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.spi.Source;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.IdentityHashMap;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Copies each source into a table when a plan first reads it. A source never changes. */
final class Tables {
  private final Database database;
  private final IdentityHashMap<Source, String> loaded = new IdentityHashMap<>();

  Tables(Database database) {
    this.database = database;
  }

  synchronized String nameOf(Source source) {
    return loaded.computeIfAbsent(source, unused -> load(source, "t" + loaded.size()));
  }

  private String load(Source source, String table) {
    StringJoiner columns = new StringJoiner(", ", "(", ")").add("o INTEGER");
    for (int i = 0; i < source.schema().size(); i++) {
      columns.add("c" + i + " " + SqlTypes.name(source.schema().type(i)));
    }
    try (DuckDBConnection connection = database.connect();
        Statement statement = connection.createStatement();
        BatchReader batches = source.read()) {
      // A load that failed may have left a table of this name.
      statement.execute("CREATE OR REPLACE TABLE " + table + columns);
      try (DuckDBAppender appender = connection.createAppender(table)) {
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
          append(batch, appender);
        }
        appender.flush();
      }
      return table;
    } catch (SQLException failure) {
      throw new MillraceException(
          "Cannot load '" + source.name() + "' into DuckDB: " + failure.getMessage(), failure);
    }
  }

  private static void append(Batch batch, DuckDBAppender appender) throws SQLException {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("Interrupted while loading a source into DuckDB");
    }
    for (int row = 0; row < batch.rows(); row++) {
      appender.beginRow().append(0);
      for (Vector column : batch.columns()) {
        SqlTypes.append(column, row, appender);
      }
      appender.endRow();
    }
  }
}
