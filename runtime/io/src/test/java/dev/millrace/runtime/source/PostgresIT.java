package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Starts a PostgreSQL of its own on loopback, from the programs in the folder {@code
 * millrace.postgres}.
 */
class PostgresIT {
  private static final String PROGRAMS = System.getProperty("millrace.postgres", "");
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  @TempDir Path home;

  @Test
  void readsTablesAndQueriesExactly() throws Exception {
    assumeTrue(
        !PROGRAMS.isEmpty(), "millrace.postgres does not name the folder of initdb and pg_ctl");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(home.resolve("password"), "hunter2");
    if (ROOT) {
      Files.setOwner(
          home,
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    run(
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
    run(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "server.log",
        "-w",
        "-o",
        "-h 127.0.0.1 -k '' -p " + port,
        "start");
    try {
      check("jdbc:postgresql://127.0.0.1:" + port + "/postgres");
    } finally {
      run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }
  }

  private void check(String url) throws Exception {
    try (Connection connection = DriverManager.getConnection(url, "ann", "hunter2");
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE "Order Lines" (id int8, price numeric(10,2), any_size numeric, seen timestamptz, due timestamp, ok bool, share float8, tag uuid, doc jsonb);
          INSERT INTO "Order Lines" VALUES (1, 0.10, 1.5, '2024-01-31 10:00:00.000001+02', '2024-03-31 02:30', true, 'NaN', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a":1}');
          INSERT INTO "Order Lines" (id) VALUES (2)""");
    }
    TestFolder folder = new TestFolder(home);
    assertThat(
            folder.rows(
                url, "table", "public.Order Lines", "user", "ann", "password", "${env:PASSWORD}"))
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
    assertThat(
            folder.rows(
                url,
                "query",
                "SELECT n FROM generate_series(1, 40000) n",
                "user",
                "ann",
                "password",
                "${env:PASSWORD}"))
        .isEqualTo(IntStream.rangeClosed(1, 40_000).mapToObj(TestFolder::row).toList());
    folder
        .refuses(
            url,
            "query",
            "DELETE FROM \"Order Lines\" RETURNING id",
            "user",
            "ann",
            "password",
            "${env:PASSWORD}")
        .hasMessageContaining("read-only");
    folder
        .refuses(url, "table", "Order Lines", "user", "bob", "password", "${env:PASSWORD}")
        .hasMessageContaining("authentication failed");
  }

  /** PostgreSQL refuses to run as root, so root runs it as the user that its package makes. */
  private void run(String program, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.add(Path.of(PROGRAMS, program).toString());
    command.addAll(List.of(arguments));
    Path log = home.resolve("output.log");
    int status =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
  }
}
