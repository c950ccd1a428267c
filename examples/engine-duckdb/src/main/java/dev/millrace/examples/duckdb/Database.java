package dev.millrace.examples.duckdb;

import dev.millrace.api.MillraceException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** An in-memory DuckDB that reaches no file but its own spill folder, and no network. */
final class Database {
  private static final Map<String, String> SEALED =
      Map.of(
          "autoinstall_known_extensions", "false",
          "autoload_known_extensions", "false",
          "enable_external_access", "false");

  private final DuckDBConnection root;

  private Database(DuckDBConnection root) {
    this.root = root;
  }

  /** The settings are DuckDB's own, such as {@code memory_limit} and {@code threads}. */
  static Database open(Map<String, String> settings) {
    Properties properties = new Properties();
    // DuckDB makes this folder when it first spills, and removes it when it closes.
    Path spill = Path.of(System.getProperty("java.io.tmpdir"), "millrace-" + UUID.randomUUID());
    properties.put("temp_directory", spill.toString());
    properties.putAll(settings);
    properties.putAll(SEALED);
    try {
      DuckDBConnection root =
          (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", properties);
      JavaFunctions.register(root);
      return new Database(root);
    } catch (SQLException failure) {
      throw new MillraceException(
          "Cannot start DuckDB: "
              + failure.getMessage()
              + ". Check the settings under engines.duckdb.",
          failure);
    }
  }

  DuckDBConnection connect() throws SQLException {
    return root.duplicate();
  }

  void close() {
    try {
      root.close();
    } catch (SQLException failure) {
      throw new MillraceException("Cannot close DuckDB: " + failure.getMessage(), failure);
    }
  }
}
