package dev.millrace.runtime.sink;

import dev.millrace.runtime.source.jdbc.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** Short statements on one connection. */
record Session(Connection connection) {
  String quoted(String name) throws SQLException {
    return Database.quoted(name, connection);
  }

  String quoted(TableName table) throws SQLException {
    return quoted(table.schema()) + "." + quoted(table.name());
  }

  /** Each name, quoted and followed by {@code suffix}. */
  String list(List<String> names, String suffix, String separator) throws SQLException {
    StringJoiner list = new StringJoiner(separator);
    for (String name : names) {
      list.add(quoted(name) + suffix);
    }
    return list.toString();
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  void update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(sql, values)) {
      statement.executeUpdate();
    }
  }

  /** The first value of the first row, where null is empty text. */
  Optional<String> find(String sql, Object... values) throws SQLException {
    try (PreparedStatement query = prepare(sql, values);
        ResultSet result = query.executeQuery()) {
      return result.next()
          ? Optional.of(Objects.toString(result.getString(1), ""))
          : Optional.empty();
    }
  }

  List<String> columns(TableName table) throws SQLException {
    try (PreparedStatement query = prepare("SELECT * FROM " + quoted(table) + " WHERE 1 = 0");
        ResultSet result = query.executeQuery()) {
      List<String> names = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        names.add(result.getMetaData().getColumnName(column));
      }
      return names;
    }
  }

  private PreparedStatement prepare(String sql, Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    return statement;
  }
}
