package dev.millrace.runtime.source.jdbc;

import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.option.SourceException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a source's query, in a read-only transaction of its own. */
public final class Database {
  private static final int FETCH_ROWS = 10_000;

  /** Does something with the prepared query. */
  @FunctionalInterface
  interface Work<T> {
    T with(PreparedStatement query) throws SQLException;
  }

  private final String alias;
  private final String url;
  private final Map<String, String> options = new HashMap<>();
  private final Secrets secrets;
  private final ClassLoader classLoader;

  public Database(
      String alias,
      String url,
      Map<String, Object> given,
      Secrets secrets,
      ClassLoader classLoader) {
    this.alias = alias;
    this.url = url;
    this.secrets = secrets;
    this.classLoader = classLoader;
    given.forEach((name, value) -> options.put(name, String.valueOf(value)));
  }

  <T> T query(Work<T> work) {
    Properties login = new Properties();
    Stream.of("user", "password")
        .filter(options::containsKey)
        .forEach(name -> login.setProperty(name, options.get(name)));
    try (Connection connection = driver().connect(url, login)) {
      preferReadOnly(connection);
      connection.setAutoCommit(false);
      String table = options.get("table");
      try (PreparedStatement query =
          connection.prepareStatement(
              table == null
                  ? options.get("query")
                  : "SELECT * FROM " + quoted(table, connection.getMetaData()))) {
        query.setFetchSize(FETCH_ROWS);
        return work.with(query);
      } finally {
        connection.rollback();
      }
    } catch (SQLException e) {
      // The cause is left out, as a driver's message may repeat the URL with its secrets.
      throw new SourceException(
          alias, "the database says: " + secrets.mask(String.valueOf(e.getMessage())));
    }
  }

  /** Found without DriverManager, which hides drivers of other class loaders than the caller's. */
  private Driver driver() throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class, classLoader)) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw new SourceException(
        alias,
        "no JDBC driver takes this jdbc:"
            + url.split(":", -1)[1]
            + " URL. Check the URL, and add the driver's jar to 'classpath'.");
  }

  /**
   * The name in quotes: as it is written if there is such a table, else in the letter case that the
   * database gives plain names.
   */
  private static String quoted(String table, DatabaseMetaData database) throws SQLException {
    String name = table;
    if (!exists(table.substring(table.lastIndexOf('.') + 1), database)) {
      name =
          database.storesUpperCaseIdentifiers()
              ? table.toUpperCase(Locale.ROOT)
              : database.storesLowerCaseIdentifiers() ? table.toLowerCase(Locale.ROOT) : table;
    }
    String quote =
        database.getIdentifierQuoteString().isBlank() ? "\"" : database.getIdentifierQuoteString();
    return Arrays.stream(name.split("\\.", -1))
        .map(part -> quote + part.replace(quote, quote + quote) + quote)
        .collect(Collectors.joining("."));
  }

  private static boolean exists(String table, DatabaseMetaData database) throws SQLException {
    try (ResultSet tables = database.getTables(null, null, table, null)) {
      while (tables.next()) {
        if (table.equals(tables.getString("TABLE_NAME"))) {
          return true;
        }
      }
      return false;
    }
  }

  private static void preferReadOnly(Connection connection) {
    try {
      connection.setReadOnly(true);
    } catch (SQLException e) {
      // SQLite and DuckDB refuse this on an open connection. Nothing is ever committed anyway.
    }
  }
}
