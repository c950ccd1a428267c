package dev.millrace.runtime.source.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** What a database's driver needs, in order to stream rows and change no value. */
enum Vendor {
  /** Also MariaDB. */
  MYSQL,
  /** A column there may hold any kind of value, whatever its declared type. */
  SQLITE,
  STANDARD;

  static Vendor of(String url) {
    if (url.startsWith("jdbc:mysql") || url.startsWith("jdbc:mariadb")) {
      return MYSQL;
    }
    return url.startsWith("jdbc:sqlite") ? SQLITE : STANDARD;
  }

  Map<String, String> properties() {
    return switch (this) {
      // Only the binary protocol of prepared statements sends all of a FLOAT's digits.
      case MYSQL ->
          Map.of(
              "useCursorFetch",
              "true",
              "useServerPrepStmts",
              "true",
              "tinyInt1isBit",
              "false",
              "yearIsDateType",
              "false");
      // Read-only, so that a wrong path makes no empty database.
      case SQLITE -> Map.of("open_mode", "1");
      case STANDARD -> Map.of();
    };
  }

  void prepare(Connection connection) throws SQLException {
    if (this == MYSQL) {
      // A TIMESTAMP is sent in the session's zone, where an hour of each autumn may come twice.
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET time_zone = '+00:00'");
      }
    }
  }
}
