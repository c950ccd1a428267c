package dev.millrace.runtime.sink;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What differs between the databases that sinks write to. */
interface Dialect {
  String SUPPORTED = "the 'url' must start with jdbc:postgresql:, jdbc:mysql: or jdbc:sqlite:";

  static Optional<Dialect> of(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return Optional.of(new Postgres());
    }
    if (url.startsWith("jdbc:mysql:")) {
      return Optional.of(new MySql());
    }
    return url.startsWith("jdbc:sqlite:") ? Optional.of(new Sqlite()) : Optional.empty();
  }

  /** The driver's settings. */
  Map<String, String> properties(boolean writes);

  /** Sets up a new connection. */
  default void prepare(Session session) throws SQLException {}

  /** The URL with its file, if it has one, as an absolute path. */
  default String resolve(String url, Path base) {
    return url;
  }

  /** The file that holds an embedded database. */
  default Optional<Path> file(String url) {
    return Optional.empty();
  }

  /** The same for two connections that reach the same schemas. */
  String identity(Session session) throws SQLException;

  String defaultSchema(Session session) throws SQLException;

  /** Waits until no other delivery is at the table, and keeps others out until the commit. */
  void lock(Session session, TableName table) throws SQLException;

  /** Text that includes the table's comment, unless there is no such table. */
  Optional<String> comment(Session session, TableName table) throws SQLException;

  /** The column type that holds each value exactly. {@code keys} counts those that it is among. */
  String columnType(Type type, int keys);

  /** Makes an empty table. The comment is Millrace's own text, with no quotes in it. */
  void create(Session session, TableName table, String definitions, String comment)
      throws SQLException;

  /** Whether making and dropping a table are part of a transaction. */
  default boolean hasTransactionalDdl() {
    return true;
  }

  /** Whether changes to this table's rows are. */
  default boolean isTransactional(Session session, TableName table) throws SQLException {
    return true;
  }

  /** Fails if the database would store the name as another. */
  default void requireName(String name) {}

  void bind(PreparedStatement statement, int position, Type type, @Nullable Object value)
      throws SQLException;

  /** Whether a key or another constraint refused a row. */
  default boolean isViolation(SQLException failure) {
    return String.valueOf(failure.getSQLState()).startsWith("23");
  }

  /** Adds rows in the quickest way, and returns their number. */
  default long load(Session session, TableName table, Receipt receipt, BatchReader rows)
      throws SQLException, IOException {
    return new RowStatements(session, this, table, receipt).insert(rows);
  }
}
