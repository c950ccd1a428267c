package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.sink.TableSinkCases;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Starts a MySQL of its own on loopback, at +02:00, from the programs in the folder {@code
 * millrace.mysql}.
 */
class MySqlIT extends DatabaseFixture {
  @TempDir static Path home;
  private static Process process;
  private static int port;

  @BeforeAll
  static void start() throws Exception {
    ServerProgram server =
        new ServerProgram(ServerProgram.folder("millrace.mysql"), home, List.of());
    String user = "--user=" + System.getProperty("user.name");
    String data = "--datadir=" + home.resolve("data");
    Path setUp =
        Files.writeString(
            home.resolve("set-up.sql"),
            "CREATE DATABASE shop;\nCREATE USER ann IDENTIFIED BY 'hunter2';\nGRANT ALL ON shop.* TO ann;\n");
    port = ServerProgram.freePort();
    server.run("mysqld", "--no-defaults", user, data, "--initialize-insecure");
    process =
        server.start(
            "mysqld",
            "--no-defaults",
            user,
            data,
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + home.resolve("socket"),
            "--mysqlx=OFF",
            "--skip-log-bin",
            "--default-time-zone=+02:00",
            "--init-file=" + setUp);
    while (!server.output().contains("ready for connections")) {
      assertThat(process.waitFor(100, TimeUnit.MILLISECONDS)).as(server::output).isFalse();
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (process != null) {
      process.destroyForcibly().waitFor();
    }
  }

  @Override
  String url() {
    return "jdbc:mysql://127.0.0.1:" + port + "/shop";
  }

  @Override
  String timeType() {
    return "TIMESTAMP(6)";
  }

  @Test
  void valuesAreExact() throws SQLException {
    execute(
        "CREATE TABLE t (flag TINYINT(1), x FLOAT, at TIMESTAMP(6), due DATETIME(6), id BIGINT UNSIGNED, code INT(5) ZEROFILL, y YEAR, span TIME, day DATE, wide DECIMAL(65,30), bits BIT(8), doc JSON)",
        "INSERT INTO t VALUES (5, 1234567, '2024-01-31 12:00:00.000001', '2024-03-31 02:30:00', 18446744073709551615, 42, 2024, '-838:59:59', '1500-01-31', 1.5, b'101', '{\"é\": 1}')");

    assertThat(rows("table", "t"))
        .containsExactly(
            row(
                5,
                1234567f,
                Instant.parse("2024-01-31T10:00:00.000001Z"),
                LocalDateTime.of(2024, 3, 31, 2, 30),
                new BigDecimal("18446744073709551615"),
                42L,
                2024,
                "-838:59:59",
                LocalDate.of(1500, 1, 31),
                new BigDecimal("1.500000000000000000"),
                "5",
                "{\"é\": 1}"));
  }

  @Test
  void aDateOfZerosIsAnError() throws SQLException {
    execute(
        "SET sql_mode = ''",
        "CREATE TABLE zeros (day DATE)",
        "INSERT INTO zeros VALUES ('0000-00-00')");

    refuses("table", "zeros").hasMessageContaining("Zero date");
  }

  @Test
  void aTableLargerThanTheHeapIsRead() throws Exception {
    execute(
        "CREATE TABLE digits (d INT)",
        "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");

    assertThat(
            SmallHeap.read(
                url(),
                "user",
                "ann",
                "password",
                "${env:PASSWORD}",
                "query",
                "SELECT concat(a.d, b.d, c.d, d.d, e.d, repeat('x', 4000)) AS note FROM digits a, digits b, digits c, digits d, digits e"))
        .isEqualTo("100000 rows");
  }

  @Nested
  class Sinks extends TableSinkCases {
    @Override
    protected String url() {
      return MySqlIT.this.url();
    }

    @Override
    protected List<String> exactValues() {
      return List.of(
          "1",
          "-128",
          "0.1",
          "-0.15",
          "123456789012345678901234567890123456.78",
          "1500-01-31",
          "2040-03-31 02:30:00.000001",
          "2024-03-31 02:30:01",
          "A\\",
          "[\"a\\\"b\"]");
    }
  }
}
