package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest extends DatabaseFixture {
  @TempDir Path path;

  @Override
  String url() {
    return "jdbc:sqlite:" + path.resolve("a.db");
  }

  @Override
  String timeType() {
    return "DATETIME";
  }

  @Test
  void valuesAreExact() throws SQLException {
    execute(
        "CREATE TABLE t (x REAL, at DATETIME, stamp TIMESTAMP, ok BOOLEAN, id INTEGER, name TEXT, price DECIMAL(8,2), n NUMERIC, zoned DATETIME, epoch DATETIME, data BLOB, loose)",
        "INSERT INTO t VALUES (1234567.89, '2024-01-31 23:59:59.999999', '2024-01-31T10:00:00.123456', 'true', 9223372036854775807, 'é', 0.1, 1.5, '2024-01-31 10:00:00+02:00', 1706695200, x'00ff', 'a')",
        "INSERT INTO t (x, ok, id, loose) VALUES (1e300, 0, 1, 7)");

    assertThat(rows("query", "SELECT x, ok, id, loose FROM t"))
        .containsExactly(row(1234567.89, true, Long.MAX_VALUE, "a"), row(1e300, false, 1L, "7"));
    assertThat(rows("query", "SELECT at, stamp, price, n, zoned, epoch, data FROM t").get(0))
        .containsExactly(
            LocalDateTime.parse("2024-01-31T23:59:59.999999"),
            LocalDateTime.parse("2024-01-31T10:00:00.123456"),
            new BigDecimal("0.10"),
            new BigDecimal("1.500000000000000000"),
            Instant.parse("2024-01-31T08:00:00Z"),
            1706695200L,
            new byte[] {0, -1});
    assertThat(
            rows(
                "query",
                "SELECT upper(loose), count(*), max(x) / 4, NULL AS none FROM t WHERE id > 1;"))
        .containsExactly(row("A", 1L, 1234567.89 / 4, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "DOUBLE|'n/a'",
        "INTEGER|1.5",
        "INTEGER|''",
        "BOOLEAN|2",
        "DATE|'soon'",
        "TEXT|x'ff'",
        "DECIMAL(4,2)|0.125"
      })
  void aValueOfAnotherKindIsAnError(String type, String value) throws SQLException {
    execute("CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES (NULL), (" + value + ")");

    refuses("table", "t").hasMessageContainingAll("row 2, column 'v'", "'schema'");
  }

  @Test
  void aWrongPathMakesNoDatabase() {
    refuses("table", "t").hasMessageContaining("unable to open database file");
    assertThat(path).isEmptyDirectory();
  }
}
