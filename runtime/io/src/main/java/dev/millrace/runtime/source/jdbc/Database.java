package dev.millrace.runtime.source.jdbc;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.option.SourceException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Reaches a source's table or query, in a read-only transaction of its own. */
public final class Database {
  private static final int FETCH_ROWS = 2_000;

  @FunctionalInterface
  interface Work<T> {
    T with(Connection connection) throws SQLException;
  }

  private final String alias;
  private final String url;
  private final Vendor vendor;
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
    this.vendor = Vendor.of(url);
    this.secrets = secrets;
    this.classLoader = classLoader;
    given.forEach((name, value) -> options.put(name, String.valueOf(value)));
  }

  String alias() {
    return alias;
  }

  Vendor vendor() {
    return vendor;
  }

  <T> T transaction(Work<T> work) {
    Properties login = new Properties();
    login.putAll(vendor.properties());
    Stream.of("user", "password")
        .filter(options::containsKey)
        .forEach(name -> login.setProperty(name, options.get(name)));
    try (Connection connection = driver().connect(url, login)) {
      preferReadOnly(connection);
      vendor.prepare(connection);
      connection.setAutoCommit(false);
      Rollback rollback = connection::rollback;
      try (rollback) {
        return work.with(connection);
      }
    } catch (SQLException e) {
      // The cause is left out, as a driver's message may repeat the URL with its secrets.
      throw new SourceException(
          alias, "the database says: " + secrets.mask(String.valueOf(e.getMessage())));
    }
  }

  /** As a resource, a rollback that fails does not hide the failure before it. */
  private interface Rollback extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  /** The query for all of the source's rows. */
  String select(Connection connection) throws SQLException {
    String query = options.get("query");
    if (query != null) {
      return query.strip().replaceFirst(";+$", "");
    }
    List<String> parts = new ArrayList<>();
    for (String part : tableName(connection.getMetaData())) {
      parts.add(quoted(part, connection));
    }
    return "SELECT * FROM " + String.join(".", parts);
  }

  static PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setFetchSize(FETCH_ROWS);
    return statement;
  }

  /** The columns of the table's primary key. A query has none. */
  List<String> primaryKey(Connection connection) throws SQLException {
    List<String> columns = new ArrayList<>();
    if (options.containsKey("table")) {
      List<String> name = tableName(connection.getMetaData());
      String schema = name.size() > 1 ? name.get(name.size() - 2) : connection.getSchema();
      String catalog = vendor == Vendor.MYSQL && name.size() > 1 ? schema : connection.getCatalog();
      try (ResultSet key =
          connection.getMetaData().getPrimaryKeys(catalog, schema, name.get(name.size() - 1))) {
        while (key.next()) {
          columns.add(key.getString("COLUMN_NAME"));
        }
      }
    }
    return columns;
  }

  public static String quoted(String name, Connection connection) throws SQLException {
    String given = connection.getMetaData().getIdentifierQuoteString();
    String quote = given.isBlank() ? "\"" : given;
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** Found without DriverManager, which hides drivers of other class loaders than the caller's. */
  public static Optional<Driver> driverFor(String url, ClassLoader classLoader)
      throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class, classLoader)) {
      if (driver.acceptsURL(url)) {
        return Optional.of(driver);
      }
    }
    return Optional.empty();
  }

  private Driver driver() throws SQLException {
    Optional<Driver> driver = driverFor(url, classLoader);
    if (driver.isPresent()) {
      return driver.get();
    }
    throw new SourceException(
        alias,
        "no JDBC driver takes this jdbc:"
            + url.split(":", -1)[1]
            + " URL. Check the URL, and add the driver's jar to 'classpath'.");
  }

  /**
   * The name's parts: as it is written if there is such a table, else in the letter case that the
   * database gives plain names.
   */
  private List<String> tableName(DatabaseMetaData database) throws SQLException {
    String table = requireNonNull(options.get("table"));
    String name = table;
    if (!exists(table.substring(table.lastIndexOf('.') + 1), database)) {
      name =
          database.storesUpperCaseIdentifiers()
              ? table.toUpperCase(Locale.ROOT)
              : database.storesLowerCaseIdentifiers() ? table.toLowerCase(Locale.ROOT) : table;
    }
    return List.of(name.split("\\.", -1));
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
