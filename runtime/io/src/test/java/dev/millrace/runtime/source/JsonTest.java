package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Source;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends FolderFixture {

  private Source read(String json, Object... options) {

    return folder.read(folder.write("a.json", json.replace('\'', '"')), options);
  }

  private void assertRefused(String json, String... parts) {
    assertThatThrownBy(() -> read(json).read().toRows())
        .isInstanceOf(MillraceException.class)
        .hasMessageContainingAll(parts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1,'name':'a'}\n{'id':2}\n",
        "\ufeff{'id':1,'name':'a'}\r\n\r\n{'name':null,'id':2}",
        "[{'id':1,'name':'a'},{'id':2}]",
        "// export\n[\n  {\n    'id': 1,\n    'name': 'a'\n  },\n  {'id': 2},\n]\n"
      })
  void linesAndArraysGiveTheSameTable(String json) {
    assertThat(read(json).read().toRows()).containsExactly(row(1L, "a"), row(2L, null));
  }

  @Test
  void stringsStayTextUnlessTheyAreDates() {
    Source source =
        read("{'zip':'123','ok':'true','day':'2024-01-31','empty':'','n':1e2}\n{'n':'NaN'}");
    assertThat(source.schema())
        .hasToString("zip: string, ok: string, day: date, empty: string, n: double");
    assertThat(source.read().toRows())
        .containsExactly(
            row("123", "true", LocalDate.of(2024, 1, 31), "", 100.0),
            row(null, null, null, null, Double.NaN));
  }

  @Test
  void valuesOfMixedKindsAndHugeNumbersBecomeTextAsWritten() {
    assertThat(
            read("{'v':1.50,'id':1234567890123456789012345}\n{'v':{'a':[1.10,null]},'id':1}\n{'v':true}")
                .read()
                .toRows())
        .containsExactly(
            row("1.50", "1234567890123456789012345"),
            row("{\"a\":[1.10,null]}", "1"),
            row("true", null));
  }

  @Test
  void aSchemaGivesDecimalsMapsAndColumnsThatNoRecordHas() {
    Source source =
        read(
            "{'n':12345678901234567890.12,'m':{'1':'x'},'b':'AQI='}",
            "schema",
            "n: decimal(30,2), m: map<int,string>, b: binary, later: date");
    assertThat(source.read().toRows().get(0))
        .containsExactly(
            new BigDecimal("12345678901234567890.12"), Map.of(1, "x"), new byte[] {1, 2}, null);
  }

  @Test
  void whatIsNotATableOfObjectsIsAnErrorWithItsLine() {
    assertRefused("{'a':1}\n{'a':", "a.json, line 2", "cut off");
    assertRefused("[{'a':1},", "cut off");
    assertRefused("{'a':1}\n{a:2}\n", "line 2", "not JSON");
    assertRefused("[1,2]", "must be a JSON object");
    assertRefused("{'a':1,'a':2}", "key 'a' twice");
    assertRefused("{'a':'\\ud800'}", "column 'a'", "surrogate");
    assertRefused("[]", "no records", "'schema'");
    assertRefused(" \n", "is empty");
  }

  @Test
  void aNumberCanStandForNull() {
    assertThat(read("{'n':-99.9}\n{'n':2}", "nullValues", "-99.9").read().toRows())
        .containsExactly(row((Object) null), row(2L));
  }

  @Test
  void limitsAreNamed() {
    assertRefused("{'a':" + "[".repeat(100_000), "100 levels of nesting");
    assertRefused("{'a':" + "9".repeat(100_000) + "}", "1000 in a number");
    assertRefused(
        IntStream.range(0, 20_001)
            .mapToObj(i -> "{'m':{'k" + i + "':1}}\n")
            .collect(Collectors.joining()),
        "20000 different keys",
        "map type");
  }
}
