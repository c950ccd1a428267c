package dev.millrace.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.jdbc.CursorTable;
import dev.millrace.runtime.source.jdbc.Database;
import dev.millrace.runtime.source.jdbc.Extract;
import dev.millrace.runtime.source.option.SourceOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;

/**
 * What every database must do. A subclass gives a real one, and the ways in which it is special.
 */
abstract class DatabaseFixture {
  private final TestFolder folder = new TestFolder(Path.of("."));

  abstract String url();

  /** The type of a time with microseconds. */
  abstract String timeType();

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), "ann", "hunter2");
  }

  void execute(String... statements) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private static Object[] login(Object... options) {
    return Stream.concat(
            Stream.of("user", "ann", "password", "${env:PASSWORD}"), Stream.of(options))
        .toArray();
  }

  List<List<Object>> rows(Object... options) {
    return folder.rows(url(), login(options));
  }

  AbstractThrowableAssert<?, ?> refuses(Object... options) {
    return folder.refuses(url(), login(options));
  }

  /** Takes a table's new rows, run after run. */
  private final class Runs {
    private final String table;
    private final String cursor;
    private final String lookback;
    private String position;

    Runs(String table, String cursor, String lookback) {
      this.table = table;
      this.cursor = cursor;
      this.lookback = lookback;
    }

    Extract next(Extract.Identity identity) {
      Map<String, Object> given = Map.of("user", "ann", "password", "hunter2", "table", table);
      Database database =
          new Database("things", url(), given, new Secrets(Map.of()), getClass().getClassLoader());
      Extract extract =
          new CursorTable(database, SourceOptions.of(given), cursor, lookback)
              .since(position, identity);
      position = extract.position();
      return extract;
    }

    List<Object> next() {
      return next(Extract.Identity.KEY).source().read().toRows().stream()
          .map(row -> row.get(0))
          .toList();
    }
  }

  @Test
  void rowsThatTieOnTheCursorAreTakenOnce() throws SQLException {
    String tie = "'2024-01-31 10:00:00.123456'";
    execute("CREATE TABLE ties (name VARCHAR(9), seen " + timeType() + " NULL)");
    Runs runs = new Runs("ties", "seen", null);
    assertThat(runs.next()).isEmpty();

    execute(
        "INSERT INTO ties VALUES ('old', '2024-01-30 10:00:00'), ('a', "
            + tie
            + "), ('none', NULL)");
    assertThat(runs.next()).containsExactlyInAnyOrder("old", "a", "none");
    assertThat(runs.next()).isEmpty();

    execute(
        "INSERT INTO ties VALUES ('a', " + tie + "), ('b', " + tie + "), ('later', NULL)",
        "ALTER TABLE ties ADD note VARCHAR(9)");
    assertThat(runs.next()).containsExactlyInAnyOrder("a", "b", "later");

    execute(
        "INSERT INTO ties (name, seen) VALUES ('c', '2024-01-31 10:00:00.123457'), ('typo', '2037-01-01 00:00:00')");
    assertThat(runs.next()).containsExactlyInAnyOrder("c", "typo");
    assertThat(runs.next()).isEmpty();
  }

  @Test
  void aLookbackTakesRowsThatCommitLate() throws SQLException {
    execute(
        "CREATE TABLE late (name VARCHAR(9) PRIMARY KEY, id BIGINT, seen " + timeType() + ")",
        "INSERT INTO late VALUES ('a', 10, '2024-01-31 10:00:00'), ('c', 12, '2024-01-31 10:09:00')");
    Runs byTime = new Runs("late", "seen", "10m");
    Runs byNumber = new Runs("late", "id", "5");
    assertThat(byTime.next()).hasSize(2).hasSameElementsAs(byNumber.next());

    execute("INSERT INTO late VALUES ('b', 11, '2024-01-31 10:01:00')");
    assertThat(byTime.next()).containsExactly("b").isEqualTo(byNumber.next());

    execute("UPDATE late SET id = 13 WHERE name = 'a'");
    assertThat(byTime.next()).isEmpty();
    assertThat(byNumber.next()).containsExactly("a");

    execute("UPDATE late SET id = 1");
    assertThat(byNumber.next(Extract.Identity.KEY).discontinuity())
        .contains("its cursor went back to 1");
  }
}
