package dev.millrace.runtime.sink;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.export.ValueText;
import dev.millrace.runtime.storage.Sha256;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MySQL 8 and later. */
record MySql() implements Dialect {
  /** An index holds 3072 bytes, and a character takes up to four. */
  private static final int KEY_CHARACTERS = 768;

  private static final String TABLES =
      " FROM information_schema.tables WHERE table_schema = ? AND table_name = ?";

  @Override
  public Map<String, String> properties(boolean writes) {
    return Map.of("rewriteBatchedStatements", "true", "useServerPrepStmts", "true");
  }

  /** Outside the strict mode, a value that does not fit is cut with only a warning. */
  @Override
  public void prepare(Session session) throws SQLException {
    session.execute(
        "SET time_zone = '+00:00', lock_wait_timeout = 600,"
            + " sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO'");
    session.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
  }

  @Override
  public String identity(Session session) throws SQLException {
    return session.find("SELECT @@server_uuid").orElseThrow();
  }

  @Override
  public String defaultSchema(Session session) throws SQLException {
    return session.find("SELECT database()").orElseThrow();
  }

  @Override
  public void lock(Session session, TableName table) throws SQLException {
    if (!session
        .find("SELECT get_lock(?, 600)", Sha256.of(table.toString()))
        .orElseThrow()
        .equals("1")) {
      throw new MillraceException(
          "Another delivery has been at the table " + table + " for ten minutes.");
    }
  }

  @Override
  public Optional<String> comment(Session session, TableName table) throws SQLException {
    return session.find("SELECT table_comment" + TABLES, table.schema(), table.name());
  }

  /** Keys are compared by their bytes, or else {@code a} and {@code A} would be one. */
  @Override
  public String columnType(Type type, int keys) {
    return switch (type.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case BYTE -> "TINYINT";
      case SHORT -> "SMALLINT";
      case INT -> "INT";
      case LONG -> "BIGINT";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case DECIMAL -> type.toString();
      case STRING, NULL ->
          keys == 0
              ? "LONGTEXT"
              : "VARCHAR(" + KEY_CHARACTERS / keys + ") COLLATE utf8mb4_0900_bin";
      case BINARY -> keys == 0 ? "LONGBLOB" : "VARBINARY(" + KEY_CHARACTERS / keys + ")";
      case DATE -> "DATE";
      // A TIMESTAMP ends in 2038.
      case TIMESTAMP, TIMESTAMP_NTZ -> "DATETIME(6)";
      // The type JSON would round long decimals.
      case ARRAY, STRUCT, MAP -> "LONGTEXT";
    };
  }

  @Override
  public void create(Session session, TableName table, String definitions, String comment)
      throws SQLException {
    session.execute(
        "CREATE TABLE %s (%s) ENGINE = InnoDB CHARACTER SET utf8mb4 COMMENT '%s'"
            .formatted(session.quoted(table), definitions, comment));
  }

  @Override
  public boolean hasTransactionalDdl() {
    return false;
  }

  @Override
  public boolean isTransactional(Session session, TableName table) throws SQLException {
    return session
        .find("SELECT engine" + TABLES, table.schema(), table.name())
        .filter("InnoDB"::equals)
        .isPresent();
  }

  /** Times go as text, which the driver does not move into another zone or calendar. */
  @Override
  public void bind(PreparedStatement statement, int position, Type type, @Nullable Object value)
      throws SQLException {
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof byte[]) {
      statement.setObject(position, value);
    } else {
      String text = ValueText.of(type, value);
      statement.setString(
          position, type.equals(Type.TIMESTAMP) ? text.substring(0, text.length() - 1) : text);
    }
  }
}
