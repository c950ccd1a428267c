package dev.millrace.runtime.sink;

import static dev.millrace.runtime.sink.Sender.NOTES;
import static dev.millrace.runtime.sink.Sender.receipt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.source.SourceSpec;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sink must do in every database. */
public abstract class TableSinkCases {
  private static final Schema CHANGES = NOTES.plus(List.of(new Field("change", Type.STRING)));

  @TempDir protected Path folder;

  protected abstract String url();

  /** How the database prints the values of {@link #valuesArriveExactly}. */
  protected abstract List<String> exactValues();

  private boolean isServer() {
    return !url().startsWith("jdbc:sqlite");
  }

  private Target target(String table) {
    return Sender.open(folder, Sender.table(url(), table), Map.of());
  }

  private static long replace(Target target, Receipt receipt, Object[]... rows) {
    return target.replace(
        target.look(),
        MemorySource.ofRows(
            "notes", receipt.schema(), Stream.of(rows).map(Arrays::asList).toList()),
        receipt);
  }

  private static OptionalLong apply(Target target, long version, Object[]... changes) {
    return target.apply(
        target.look(),
        MemorySource.ofRows("changes", CHANGES, Stream.of(changes).map(Arrays::asList).toList())
            .read(),
        receipt(version, NOTES, "id"));
  }

  private static Object[] row(Object... values) {
    return Stream.of(values)
        .map(value -> value instanceof RowChange change ? (Object) change.name() : value)
        .toArray();
  }

  /**
   * Runs a statement in which backticks quote, and gives any rows with bars between their values.
   */
  private List<String> sql(String text) {
    try (Connection connection = DriverManager.getConnection(url(), "ann", "hunter2");
        Statement statement = connection.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(
          text.replace("`", connection.getMetaData().getIdentifierQuoteString()))) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner values = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            values.add(result.getString(column));
          }
          rows.add(values.toString());
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void valuesArriveExactly() {
    Schema schema =
        Schema.parse(
            "id: long, ok: boolean, small: byte, share: double, price: decimal(8,2), huge: decimal(38,2),"
                + " day: date, seen: timestamp, due: timestamp_ntz, bytes: binary, tags: array<string>, note: string");
    String note = "'); DROP TABLE x; --\t\\N\\.\r\n\"é😀";
    Object[] values =
        row(
            1L,
            true,
            (byte) -128,
            0.1,
            new BigDecimal("-0.15"),
            new BigDecimal("123456789012345678901234567890123456.78"),
            LocalDate.of(1500, 1, 31),
            Instant.parse("2040-03-31T02:30:00.000001Z"),
            LocalDateTime.of(2024, 3, 31, 2, 30, 1),
            "A\\".getBytes(UTF_8),
            List.of("a\"b"),
            note);
    Object[] nulls = new Object[values.length];
    nulls[0] = 2L;
    Target target = target("exact");
    replace(target, receipt(1, schema, "id"), values, nulls);
    List<String> loaded = sql("SELECT * FROM exact ORDER BY id");
    assertThat(loaded)
        .containsExactly(
            "1|" + String.join("|", exactValues()) + "|" + note,
            "2" + "|null".repeat(values.length - 1));

    // Changes are bound, where a whole load may take another way.
    List<List<Object>> updates =
        Stream.of(values, nulls)
            .map(row -> Stream.concat(Stream.of(row), Stream.of(RowChange.UPDATE.name())).toList())
            .toList();
    target.apply(
        target.look(),
        MemorySource.ofRows("changes", schema.plus(List.of(CHANGES.field(2))), updates).read(),
        receipt(2, schema, "id"));
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(2, schema, "id"), true));
    assertThat(sql("SELECT * FROM exact ORDER BY id")).isEqualTo(loaded);
  }

  @Test
  void namesAreQuotedAndTextKeysAreToldApartExactly() {
    Schema schema = Schema.of(new Field("Order ?", Type.STRING), new Field("a\"'; --", Type.INT));
    Target target = target("Select; me");
    replace(
        target, receipt(1, schema, "Order ?"), row("a", 1), row("A", 2), row("a ", 3), row("á", 4));
    assertThat(
            target.apply(
                target.look(),
                MemorySource.ofRows(
                        "changes",
                        schema.plus(List.of(CHANGES.field(2))),
                        List.of(List.of("A", 5, RowChange.UPDATE.name())))
                    .read(),
                receipt(2, schema, "Order ?")))
        .hasValue(1);
    assertThat(sql("SELECT * FROM `Select; me`"))
        .containsExactlyInAnyOrder("a|1", "A|5", "a |3", "á|4");
  }

  @Test
  void changesAreAppliedWithTheirReceiptOrNotAtAll() {
    Target target = target("changed");
    assertThat(target.look()).isEqualTo(new Holding.Nothing());
    replace(target, receipt(1, NOTES, "id"), row(1L, "a"), row(2L, "b"), row(3L, "c"));
    assertThat(
            apply(
                target,
                2,
                row(1L, null, RowChange.DELETE),
                row(2L, "B", RowChange.UPDATE),
                row(4L, "d", RowChange.INSERT)))
        .hasValue(3);

    assertThat(
            apply(target, 3, row(2L, null, RowChange.DELETE), row(3L, "again", RowChange.INSERT)))
        .isEmpty();
    assertThat(apply(target, 3, row(2L, null, RowChange.DELETE), row(9L, "gone", RowChange.UPDATE)))
        .isEmpty();
    assertThat(sql("SELECT * FROM changed")).containsExactlyInAnyOrder("2|B", "3|c", "4|d");
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(2, NOTES, "id"), true));
  }

  @Test
  void aRefusedLoadChangesNothing() {
    Target target = target("refused");
    assertThatThrownBy(() -> replace(target, receipt(1, NOTES, "id"), row(1L, "a"), row(1L, "b")))
        .hasMessageFindingMatch("(?i)duplicate|unique");
    assertThat(target.look()).isEqualTo(new Holding.Nothing());
    replace(target, receipt(1, NOTES, "id"), row(1L, "a"));
    assertThatThrownBy(() -> replace(target, receipt(2, NOTES, "id"), row(2L, "b"), row(null, "c")))
        .hasMessageContaining("The key 'id' is null");
    assertThatThrownBy(() -> replace(target, receipt(2, NOTES, "note"), row(2L, "b"), row(3L, "b")))
        .hasMessageFindingMatch("(?i)duplicate|unique");
    assertThat(sql("SELECT * FROM refused")).containsExactly("1|a");
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(1, NOTES, "id"), true));
  }

  @Test
  void aNewColumnKeepsTheTableAndANewTypeMakesItAnew() {
    Target target = target("grown");
    replace(target, receipt(1, NOTES), row(1L, "a"));
    sql("CREATE UNIQUE INDEX theirs ON grown (id)");
    Receipt wider = receipt(2, Schema.parse("id: long, note: string, n: int"));
    replace(target, wider, row(1L, "a", 7));
    assertThat(sql("SELECT * FROM grown")).containsExactly("1|a|7");
    assertThatThrownBy(() -> replace(target, wider, row(1L, "a", 7), row(1L, "b", 8)))
        .hasMessageFindingMatch("(?i)duplicate|unique");

    replace(target, receipt(3, Schema.parse("id: string")), row("one"), row("one"));
    assertThat(sql("SELECT * FROM grown")).containsExactly("one", "one");
    assertThat(sql("SELECT count(*) FROM millrace_deliveries WHERE table_name = 'grown'"))
        .containsExactly("1");
  }

  @Test
  void aTableOfOthersIsToldFromADeliveredOne() {
    Target target = target("owned");
    replace(target, receipt(1, NOTES, "id"), row(1L, "a"));
    Holding before = target.look();
    sql("DELETE FROM owned");
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(1, NOTES, "id"), false));
    sql("DROP TABLE owned");
    sql("CREATE TABLE owned (id BIGINT PRIMARY KEY, note VARCHAR(9), extra INT DEFAULT 7)");
    assertThat(target.look()).isEqualTo(new Holding.Foreign());
    assertThatThrownBy(
            () -> target.replace(before, Sender.notes(1, () -> {}), receipt(2, NOTES, "id")))
        .hasMessageContaining("Someone else changed");

    replace(target, receipt(2, NOTES, "id"), row(2L, "b"));
    assertThat(apply(target, 3, row(2L, "B", RowChange.UPDATE))).hasValue(1);
    assertThat(sql("SELECT * FROM owned")).containsExactly("2|B|7");
  }

  @Test
  void aTableThatASourceReadsIsRefusedUnderAnyUrl() {
    sql("CREATE TABLE fed (id INT)");
    String otherUrl = url() + (isServer() ? "?connectTimeout=9000" : "?foreign_keys=on");
    SourceSpec login =
        SourceSpec.of(otherUrl).with("user", "ann").with("password", "${env:PASSWORD}");
    for (SourceSpec source :
        List.of(
            login.with("table", "fed"),
            login.with("query", "SELECT id FROM FED WHERE id > 0"),
            login.with("query", "SELECT f.id FROM other o, fed f"))) {
      assertThatThrownBy(
              Sender.open(folder, Sender.table(url(), "fed"), Map.of("raw", source))::look)
          .hasMessageContaining("The source 'raw' reads the table");
    }
    assertThat(
            Sender.open(
                    folder,
                    Sender.table(url(), "fed"),
                    Map.of("raw", login.with("table", "elsewhere.fed")))
                .look())
        .isEqualTo(new Holding.Foreign());
  }

  @Test
  void aWrongPasswordIsNotShown() {
    assumeTrue(isServer());
    assertThatThrownBy(
            Sender.open(
                    folder, Sender.table(url(), "any").with("password", "${env:WRONG}"), Map.of())
                ::look)
        .hasMessageContaining("ann")
        .hasMessageNotContaining("not-the-password")
        .hasNoCause();
  }

  @Test
  void aKilledDeliveryIsNeverSeenAndTheNextOneSucceeds() throws Exception {
    Target target = target("killed");
    replace(target, receipt(1, NOTES, "id"), row(1L, "a"));
    Runnable unchanged = () -> assertThat(sql("SELECT * FROM killed")).containsExactly("1|a");
    // SQLite's readers wait for a writer whose cache has overflowed.
    Sender.killDuringDelivery(folder, url(), "killed", isServer() ? unchanged : () -> {});
    assertThat(target.look()).isEqualTo(new Holding.Delivery(receipt(1, NOTES, "id"), true));
    unchanged.run();

    assertThat(target.replace(target.look(), Sender.notes(3, () -> {}), receipt(2, NOTES, "id")))
        .isEqualTo(3000);
    assertThat(sql("SELECT count(*), count(DISTINCT id) FROM killed")).containsExactly("3000|3000");
  }
}
