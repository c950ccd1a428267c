package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.sink.TableSinkCases;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Starts a PostgreSQL of its own on loopback, from the programs in the folder {@code
 * millrace.postgres}.
 */
class PostgresIT extends DatabaseFixture {
  @TempDir static Path home;
  private static ServerProgram server;
  private static int port;

  @BeforeAll
  static void start() throws Exception {
    Path programs = ServerProgram.folder("millrace.postgres");
    // PostgreSQL refuses to run as root, so root runs it as the user that its package makes.
    boolean isRoot = "root".equals(System.getProperty("user.name"));
    if (isRoot) {
      Files.setOwner(
          home,
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    server =
        new ServerProgram(
            programs, home, isRoot ? List.of("runuser", "-u", "postgres", "--") : List.of());
    port = ServerProgram.freePort();
    Files.writeString(home.resolve("password"), "hunter2");
    server.run(
        "initdb",
        "-D",
        "data",
        "-U",
        "ann",
        "--pwfile=password",
        "-A",
        "scram-sha-256",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    server.run(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "server.log",
        "-w",
        "-o",
        "-h 127.0.0.1 -k '' -p " + port,
        "start");
  }

  @AfterAll
  static void stop() throws Exception {
    if (server != null) {
      server.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }
  }

  @Override
  String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  @Override
  String timeType() {
    return "timestamptz";
  }

  @Test
  void valuesAreExact() throws SQLException {
    execute(
        """
        CREATE TABLE "Order Lines" (id int8, price numeric(10,2), any_size numeric, seen timestamptz, due timestamp, ok bool, share float8, tag uuid, doc jsonb);
        INSERT INTO "Order Lines" VALUES (1, 0.10, 1.5, '2024-01-31 10:00:00.000001+02', '2024-03-31 02:30', true, 'NaN', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a":1}');
        INSERT INTO "Order Lines" (id) VALUES (2)""");

    assertThat(rows("table", "public.Order Lines"))
        .containsExactly(
            row(
                1L,
                new BigDecimal("0.10"),
                new BigDecimal("1.500000000000000000"),
                Instant.parse("2024-01-31T08:00:00.000001Z"),
                LocalDateTime.of(2024, 3, 31, 2, 30),
                true,
                Double.NaN,
                "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                "{\"a\": 1}"),
            row(2L, null, null, null, null, null, null, null, null));
    assertThat(rows("query", "SELECT n FROM generate_series(1, 40000) n"))
        .isEqualTo(IntStream.rangeClosed(1, 40_000).mapToObj(TestFolder::row).toList());
    refuses("query", "DELETE FROM \"Order Lines\" RETURNING id").hasMessageContaining("read-only");
    refuses("table", "Order Lines", "user", "bob").hasMessageContaining("authentication failed");
  }

  @Test
  void aNumberOfNoFixedSizeKeepsEveryDigit() {
    assertThat(rows("query", "SELECT avg(n), 1e30 AS large FROM (VALUES (0), (0), (1)) t (n)"))
        .containsExactly(
            row(new BigDecimal("0.33333333333333333333"), new BigDecimal("1e30").setScale(7)));
    refuses("query", "SELECT 'NaN'::numeric AS n").hasMessageContaining("NaN");
  }

  @Test
  void anInfiniteTimeIsAnErrorUnlessItIsTextOrNull() {
    String query = "SELECT 'infinity'::date AS day, '-infinity'::timestamptz AS at";
    refuses("query", query).hasMessageContaining("column 'day': 'infinity' does not fit");
    assertThat(rows("query", query, "schema", "day: string", "nullValues", "-infinity"))
        .containsExactly(row("infinity", null));
  }

  @Test
  void tenMillionRowsLoadInASmallHeap() throws Exception {
    assertThat(
            SmallHeap.read(
                url(),
                "user",
                "ann",
                "password",
                "${env:PASSWORD}",
                "query",
                "SELECT n, repeat('x', 30) || n AS note FROM (SELECT generate_series(1, 10000000) AS n) t"))
        .isEqualTo("10000000 rows");
  }

  @Nested
  class Sinks extends TableSinkCases {
    @Override
    protected String url() {
      return PostgresIT.this.url();
    }

    @Override
    protected List<String> exactValues() {
      return List.of(
          "t",
          "-128",
          "0.1",
          "-0.15",
          "123456789012345678901234567890123456.78",
          "1500-01-31",
          "2040-03-31 02:30:00.000001+00",
          "2024-03-31 02:30:01",
          "\\x415c",
          "[\"a\\\"b\"]");
    }
  }
}
