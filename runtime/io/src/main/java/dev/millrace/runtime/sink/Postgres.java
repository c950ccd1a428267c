package dev.millrace.runtime.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.export.CopyLines;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, which is loaded with {@code COPY}. */
record Postgres() implements Dialect {
  private static final int LONGEST_NAME = 63;

  @Override
  public Map<String, String> properties(boolean writes) {
    return Map.of(
        "tcpKeepAlive", "true", "reWriteBatchedInserts", "true", "ApplicationName", "Millrace");
  }

  @Override
  public void prepare(Session session) throws SQLException {
    session.execute(
        "SET TIME ZONE 'UTC'; SET lock_timeout = '10min'; SET default_transaction_isolation = 'read committed'");
  }

  @Override
  public String identity(Session session) throws SQLException {
    return session.find("SELECT pg_postmaster_start_time() || current_database()").orElseThrow();
  }

  @Override
  public String defaultSchema(Session session) throws SQLException {
    return session.find("SELECT current_schema()").orElseThrow();
  }

  @Override
  public void lock(Session session, TableName table) throws SQLException {
    session.find("SELECT pg_advisory_xact_lock(hashtext(?))", "millrace " + table);
  }

  @Override
  public Optional<String> comment(Session session, TableName table) throws SQLException {
    return session.find(
        "SELECT obj_description(c.oid, 'pg_class') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
            + " WHERE n.nspname = ? AND c.relname = ?",
        table.schema(),
        table.name());
  }

  @Override
  public String columnType(Type type, int keys) {
    return switch (type.kind()) {
      case BOOLEAN -> "boolean";
      case BYTE, SHORT -> "smallint";
      case INT -> "integer";
      case LONG -> "bigint";
      case FLOAT -> "real";
      case DOUBLE -> "double precision";
      case DECIMAL -> type.toString();
      case STRING, NULL -> "text";
      case BINARY -> "bytea";
      case DATE -> "date";
      case TIMESTAMP -> "timestamptz";
      case TIMESTAMP_NTZ -> "timestamp";
      case ARRAY, STRUCT, MAP -> "jsonb";
    };
  }

  @Override
  public void create(Session session, TableName table, String definitions, String comment)
      throws SQLException {
    session.execute("CREATE TABLE " + session.quoted(table) + " (" + definitions + ")");
    session.execute("COMMENT ON TABLE " + session.quoted(table) + " IS '" + comment + "'");
  }

  @Override
  public void requireName(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new MillraceException(
          "PostgreSQL would cut the name '%s' short, as it has more than %d bytes. Shorten it."
              .formatted(name, LONGEST_NAME));
    }
  }

  /** As text of no stated type, which the server reads as {@code COPY} would. */
  @Override
  public void bind(PreparedStatement statement, int position, Type type, @Nullable Object value)
      throws SQLException {
    statement.setObject(position, value == null ? null : CopyLines.text(type, value), Types.OTHER);
  }

  @Override
  public long load(Session session, TableName table, Receipt receipt, BatchReader rows)
      throws SQLException, IOException {
    OutputStream copy =
        copy(
            session,
            "COPY %s (%s) FROM STDIN"
                .formatted(
                    session.quoted(table), session.list(receipt.schema().names(), "", ", ")));
    long count = CopyLines.write(receipt.schema(), rows, copy);
    // Not closed after a failure, as that would tell the server that all rows have come.
    copy.close();
    return count;
  }

  /** By reflection, as the driver is the user's and lies in another class loader. */
  private static OutputStream copy(Session session, String sql) throws SQLException {
    ClassLoader driver = session.connection().getClass().getClassLoader();
    try {
      Class<?> connection = Class.forName("org.postgresql.PGConnection", true, driver);
      return Class.forName("org.postgresql.copy.PGCopyOutputStream", true, driver)
          .asSubclass(OutputStream.class)
          .getConstructor(connection, String.class)
          .newInstance(session.connection().unwrap(connection), sql);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException refusal
          ? refusal
          : new SQLException("This driver has no COPY. Use org.postgresql:postgresql.", e);
    }
  }
}
