package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.spi.Source;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JdbcTest {
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final TestFolder folder = new TestFolder(Path.of("."));
  private Connection connection;

  @BeforeEach
  void createDatabase() throws SQLException {
    connection = DriverManager.getConnection(url, "ann", "hunter2");
    execute(
        "CREATE TABLE orders (id BIGINT, price DECIMAL(10,2), note VARCHAR, sent DATE, seen TIMESTAMP WITH TIME ZONE, due TIMESTAMP, ok BOOLEAN, share REAL)");
    execute(
        "INSERT INTO orders VALUES (1, 0.10, '', '1500-01-31', '2024-01-31 10:00:00.000001+02', '2024-03-31 02:30:00', false, 0.1), (2, null, null, null, null, null, null, null)");
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    connection.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private Source read(String option, String value) {
    return folder.read(url, option, value, "user", "ann", "password", "${env:PASSWORD}");
  }

  @Test
  void readsATableExactly() {
    Source source = read("table", "orders");
    assertThat(source.schema())
        .hasToString(
            "ID: long, PRICE: decimal(10,2), NOTE: string, SENT: date, SEEN: timestamp, DUE: timestamp_ntz, OK: boolean, SHARE: float");
    assertThat(source.read().toRows())
        .containsExactly(
            row(
                1L,
                new BigDecimal("0.10"),
                "",
                LocalDate.of(1500, 1, 31),
                Instant.parse("2024-01-31T08:00:00.000001Z"),
                LocalDateTime.of(2024, 3, 31, 2, 30),
                false,
                0.1f),
            row(2L, null, null, null, null, null, null, null));
  }

  @Test
  void aRunSeesOneStateAndTheNextSeesTheNew() throws SQLException {
    Source source = read("query", "SELECT id FROM orders");
    assertThat(source.read().toRows()).hasSize(2);
    execute("DELETE FROM orders WHERE id = 2");
    assertThat(source.read().toRows()).hasSize(2);
    assertThat(read("query", "SELECT id FROM orders").read().toRows()).containsExactly(row(1L));
  }

  @Test
  void aTableNameIsOnlyEverAName() throws SQLException {
    execute("CREATE TABLE \"odd \"\"name\"\"; --\" AS SELECT 7 AS n");
    assertThat(read("table", "odd \"name\"; --").read().toRows()).containsExactly(row(7));
    assertThat(read("table", "public.orders").read().toRows()).hasSize(2);
    assertThatThrownBy(() -> read("table", "orders WHERE id = 1"))
        .hasMessageContaining("not found");
  }

  @Test
  void aValueThatWouldChangeIsAnError() {
    folder
        .refuses(
            url,
            "table",
            "orders",
            "user",
            "ann",
            "password",
            "${env:PASSWORD}",
            "schema",
            Map.of("price", "long"))
        .hasMessageContainingAll("row 1, column 'PRICE'", "'0.10'");
  }

  @Test
  void aPasswordIsASecret() {
    assertThat(TestFolder.spec(url, "table", "t", "password", "hunter2").problems())
        .singleElement()
        .asString()
        .contains("${env:NAME}")
        .doesNotContain("hunter2");
    assertThat(TestFolder.spec(url + ";PASSWORD=hunter2", "table", "t").problems())
        .singleElement()
        .asString()
        .contains("${env:NAME}")
        .doesNotContain("hunter2");
    for (String address :
        List.of(
            "jdbc:mysql://me:%s@db:3306/x",
            "jdbc:oracle:thin:me/%s@db", "jdbc:x://db?password=%s&ssl=true")) {
      assertThat(TestFolder.spec(address.formatted("hunter2"), "table", "t").problems())
          .singleElement()
          .asString()
          .contains("holds a password");
      assertThat(TestFolder.spec(address.formatted("${env:PASSWORD}"), "table", "t").problems())
          .isEmpty();
    }
    assertThat(TestFolder.spec("jdbc:sqlserver://db:1433;user=me@corp", "table", "t").problems())
        .isEmpty();
    assertThatThrownBy(() -> read("query", "SELECT ${env:PASSWORD} FROM orders"))
        .hasMessageContaining("***")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aMissingDriverPointsToTheClassPath() {
    folder
        .refuses("jdbc:nosuch:db", "table", "t")
        .hasMessageContainingAll("jdbc:nosuch", "'classpath'");
  }
}
