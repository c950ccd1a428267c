package dev.millrace.testkit;

import static dev.millrace.testkit.RowsAssert.assertThatRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowsTest {
  private static final MemorySource PRICES =
      MemorySource.ofRows(
          "prices",
          Schema.parse("id: int, name: string, price: decimal(8,2)"),
          List.of(List.of(1, "007", new BigDecimal("4.90")), Arrays.asList(2, "", null)));

  private static MemorySource read(String table) {
    return Rows.table(table).read(Schema.of());
  }

  @Test
  void cellsKeepNullEmptyTextAndSpecialCharactersApart() {
    MemorySource rows =
        read(
            """
            text
            null
            ""
            "null"
            " a | b "
            tea, "green"
            Größe
            Total
            """);

    assertThat(rows.read().toRows())
        .extracting(row -> row.get(0))
        .containsExactly(null, "", "null", " a | b ", "tea, \"green\"", "Größe", "Total");
  }

  @Test
  void aMarkdownTableIsTypedAsAFileWouldBe() {
    MemorySource rows =
        read(
            """
            | zip   | day        | share | paid | unit price: decimal(6,2) |
            |-------|------------|-------|------|--------------------------|
            | 01002 | 2024-01-31 | 0.5   | true | 4.9                      |
            |       |            |       |      |                          |
            """);

    assertThatRows(rows)
        .hasSchema(
            "zip: string, day: date, share: double, paid: boolean, `unit price`: decimal(6,2)")
        .hasRowCount(2);
  }

  @Test
  void aHeaderAloneIsATableWithNoRows() {
    assertThatRows(read("id: long | name")).hasSchema("id: long, name: string").isEmpty();
  }

  @Test
  void nestedValuesAreGivenAsRecords() {
    record Tagged(List<String> tags) {}
    MemorySource rows =
        MemorySource.ofRows(
            "tagged", Schema.parse("tags: array<string>"), List.of(List.of(List.of("a", "b"))));

    assertThatRows(rows).hasRows(Rows.of(new Tagged(List.of("a", "b"))));
    assertThatThrownBy(() -> assertThatRows(rows).hasRows(Rows.of(new Tagged(List.of("a")))))
        .hasMessageContaining("[\"a\",\"b\"]");
  }

  @Test
  void aRowWithTooManyCellsIsNamed() {
    assertThatThrownBy(() -> read("a | b \n 1 | 2 | 3"))
        .hasMessageStartingWith("The row '1 | 2 | 3' has 3 cells, but the header has 2.");
  }

  @Test
  void expectedCellsTakeTheTypesOfTheActualColumnsInAnyOrder() {
    assertThatRows(PRICES)
        .hasRows("price | id | name \n | 2 | \"\" \n 4.9 | 1 | 007")
        .containsRows("id | name | price \n 1 | 007 | 4.90");
  }

  @Test
  void differencesAreATable() {
    assertThatThrownBy(
            () ->
                assertThatRows(PRICES)
                    .hasRows("id | name | price \n 1 | 007 | 4.90 \n 2 | null | 5"))
        .hasMessageContaining("'prices' does not have the expected rows:")
        .hasMessageContaining(
            """
                        id  name  price
            ----------  --  ----  -----
            missing     2   null  5.00
            unexpected  2   ""    null
            """);
  }

  @Test
  void aRepeatedRowCounts() {
    assertThatThrownBy(() -> assertThatRows(PRICES).onColumns("id").hasRows("id \n 1 \n 2 \n 2"))
        .hasMessageContaining("missing  2");
    assertThatThrownBy(() -> assertThatRows(PRICES).onColumns("id").containsRows("id \n 1 \n 1"))
        .hasMessageContaining("lacks rows");
  }

  @Test
  void columnsAndStatedTypesMustMatch() {
    assertThatThrownBy(
            () ->
                assertThatRows(PRICES)
                    .hasRows("id: long | name | size \n 1 | 007 | 1 \n 2 | \"\" | 2"))
        .hasMessageContainingAll(
            "column 'id' is int, not long",
            "missing column 'size'",
            "unexpected column 'price' (decimal(8,2))");
    assertThatThrownBy(() -> assertThatRows(PRICES).hasSchema("id: int"))
        .hasMessageContaining("'prices' has the schema");
    assertThatThrownBy(() -> assertThatRows(PRICES).onColumns("nme"))
        .hasMessageContaining("(closest: 'name')");
  }

  @Test
  void aCellThatDoesNotFitTheActualTypeIsNamed() {
    assertThatThrownBy(() -> assertThatRows(PRICES).onColumns("id").hasRows("id \n one"))
        .hasMessageContainingAll("'id'", "one");
  }

  @Test
  void orderCountsOnlyWhenAskedFor() {
    RowsAssert ids =
        assertThatRows(PRICES)
            .onColumns("id")
            .hasRows("id \n 2 \n 1")
            .hasRowsInOrder("id \n 1 \n 2");

    assertThatThrownBy(() -> ids.hasRowsInOrder("id \n 2 \n 1"))
        .hasMessageContaining("in another order");
    assertThatThrownBy(ids::isEmpty).hasMessageContaining("unexpected  1");
    assertThatThrownBy(() -> ids.hasRowCount(3)).hasMessage("'prices' has 2 rows, not 3");
  }

  @Test
  void doublesMayDifferInTheirLastBits() {
    MemorySource sum =
        MemorySource.ofRows("sum", Schema.parse("total: double"), List.of(List.of(0.1 + 0.2)));

    assertThatRows(sum).hasRows("total \n 0.3");
    assertThatThrownBy(() -> assertThatRows(sum).hasRows("total \n 0.3001"))
        .isInstanceOf(AssertionError.class);
  }
}
