package dev.millrace.runtime.sink;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inserts, updates and deletes a table's rows, in batches of bound values. */
final class RowStatements {
  private static final int BATCH_ROWS = 2_000;

  private final Session session;
  private final Dialect dialect;
  private final String table;
  private final Schema schema;
  private final List<String> keys;

  RowStatements(Session session, Dialect dialect, TableName table, Receipt receipt)
      throws SQLException {
    this.session = session;
    this.dialect = dialect;
    this.table = session.quoted(table);
    this.schema = receipt.schema();
    this.keys = receipt.keys();
  }

  long insert(BatchReader rows) throws SQLException {
    return send(rows, (batch, row) -> RowChange.INSERT).orElseThrow();
  }

  /** Empty if a row to update or delete is not there. */
  OptionalLong apply(BatchReader changes) throws SQLException {
    return send(
        changes,
        (batch, row) -> RowChange.valueOf(String.valueOf(batch.column(schema.size()).get(row))));
  }

  private OptionalLong send(BatchReader rows, BiFunction<Batch, Integer, RowChange> change)
      throws SQLException {
    Map<RowChange, Pending> pending = new EnumMap<>(RowChange.class);
    long count = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.rows(); row++) {
        RowChange kind = change.apply(batch, row);
        if (!pending.containsKey(kind)) {
          pending.put(kind, prepare(kind));
        }
        requireNonNull(pending.get(kind)).add(batch, row);
        // Sending at each batch's end too keeps long values from piling up.
        if ((++count % BATCH_ROWS == 0 || row == batch.rows() - 1) && !flush(pending.values())) {
          return OptionalLong.empty();
        }
      }
    }
    return OptionalLong.of(count);
  }

  private static boolean flush(Collection<Pending> pending) throws SQLException {
    for (Pending each : pending) {
      if (IntStream.of(each.statement.executeBatch()).anyMatch(found -> found == 0)) {
        return false;
      }
    }
    return true;
  }

  private Pending prepare(RowChange kind) throws SQLException {
    String where = " WHERE " + session.list(keys, " = ?", " AND ");
    List<String> values = schema.names().stream().filter(name -> !keys.contains(name)).toList();
    return switch (kind) {
      case INSERT ->
          new Pending(
              "INSERT INTO %s (%s) VALUES (%s)"
                  .formatted(
                      table,
                      session.list(schema.names(), "", ", "),
                      String.join(", ", Collections.nCopies(schema.size(), "?"))),
              schema.names());
      case UPDATE ->
          new Pending(
              "UPDATE " + table + " SET " + session.list(values, " = ?", ", ") + where,
              Stream.concat(values.stream(), keys.stream()).toList());
      case DELETE -> new Pending("DELETE FROM " + table + where, keys);
    };
  }

  /** A statement, which closes with its connection, and the columns of its parameters. */
  private final class Pending {
    final PreparedStatement statement;
    private final int[] columns;

    Pending(String sql, List<String> parameters) throws SQLException {
      statement = session.connection().prepareStatement(sql);
      columns = parameters.stream().mapToInt(schema::indexOf).toArray();
    }

    void add(Batch batch, int row) throws SQLException {
      for (int index = 0; index < columns.length; index++) {
        dialect.bind(
            statement,
            index + 1,
            schema.type(columns[index]),
            batch.column(columns[index]).get(row));
      }
      statement.addBatch();
    }
  }
}
