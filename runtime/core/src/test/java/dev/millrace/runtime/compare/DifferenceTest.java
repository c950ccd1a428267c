package dev.millrace.runtime.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  private static Source rows(String schema, List<?>... rows) {
    return MemorySource.ofRows("rows", Schema.parse(schema), List.of(rows));
  }

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  @Test
  void orderOfRowsAndColumnsDoesNotCount() {
    Difference difference =
        Difference.between(
            rows("id: long, data: binary", row(1L, new byte[] {1}), row(null, null)),
            rows("DATA: binary, id: long", row(null, null), row(new byte[] {1}, 1L)));

    assertThat(difference.isEmpty()).isTrue();
  }

  @Test
  void aRepeatedRowCountsEachTime() {
    Difference difference =
        Difference.between(
            rows("name: string", row("a"), row("a"), row("a"), row("")),
            rows("name: string", row("a"), row(""), row(""), row((Object) null)));

    assertThat(difference.removed()).containsExactly(row("a"), row("a"));
    assertThat(difference.added()).containsExactly(row(""), row((Object) null));
  }

  @Test
  void aWidenedColumnIsOneChangeAndNotOneForEachRow() {
    Difference difference =
        Difference.between(
            rows("id: int, price: decimal(5,1), old: int", row(1, new BigDecimal("2.5"), 0)),
            rows(
                "id: long, price: decimal(9,2), zip: string",
                row(1L, new BigDecimal("2.50"), "x")));

    assertThat(difference.schemaChanges())
        .map(SchemaChange::toString)
        .containsExactly(
            "column 'id' changed from int to long",
            "column 'price' changed from decimal(5,1) to decimal(9,2)",
            "column 'old' (int) was removed",
            "column 'zip' (string) was added");
    assertThat(difference.added()).isEmpty();
    assertThat(difference.removed()).isEmpty();
  }

  @Test
  void roundingIsToleratedOnlyOnRequestAndOnlyInTheLastDigits() {
    String schema = "sum: double, parts: array<double>";
    Difference exact =
        Difference.between(
            rows(
                schema,
                row(0.1 + 0.2, List.of(1.0)),
                row(0.3, List.of(2.0)),
                row(5.0, null),
                row(Double.NaN, List.of(-0.0))),
            rows(
                schema,
                row(0.1 + 0.2, List.of(2.0)),
                row(0.3, List.of(Math.nextUp(1.0))),
                row(5.000001, null),
                row(Double.NaN, List.of(0.0))));

    assertThat(exact.added()).hasSize(3);
    assertThat(exact.toleratingRounding().removed()).containsExactly(row(5.0, null));
    assertThat(exact.toleratingRounding().added()).containsExactly(row(5.000001, null));
  }

  @Test
  void aKeyPairsRemovedAndAddedRowsIntoChanges() {
    String schema = "id: long, city: string";
    Difference difference =
        Difference.between(
            rows(schema, row(1L, "Oslo"), row(2L, "Rome"), row(null, "Bern")),
            rows(schema, row(1L, "Oslo"), row(3L, "Riga"), row(null, "Graz")));

    Difference keyed = difference.byKey(List.of("id"));

    assertThat(keyed.removed()).containsExactly(row(2L, "Rome"));
    assertThat(keyed.added()).containsExactly(row(3L, "Riga"));
    assertThat(keyed.changed())
        .containsExactly(new Difference.Change(row(null, "Bern"), row(null, "Graz")));
    assertThat(keyed.changed().get(0).columns()).containsExactly(1);
    assertThatThrownBy(() -> difference.byKey(List.of("idd")))
        .hasMessageContaining("The key 'idd' is not a column of both sides (closest: 'id')");
  }
}
