package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Source;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvValuesTest extends FolderFixture {

  @ParameterizedTest
  @MethodSource({
    "dev.millrace.runtime.source.FileCase#all",
    "dev.millrace.runtime.source.OrdinaryFiles#all"
  })
  void readsWhatOtherToolsMisread(FileCase file) {
    Source source = file.readIn(path);
    assertThat(source.schema()).isEqualTo(Schema.parse(file.schema()));
    assertThat(source.read().toRows()).isEqualTo(file.rows());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1,234.5 ~ 7                   | double | 1234.5
      1.234,5 ~ 7                   | double | 1234.5
      1 234,5 ~ 7                   | double | 1234.5
      1'234.5 ~ 7                   | double | 1234.5
      1,234 ~ 1,234,567             | long   | 1234
      1,234 ~ 0,5                   | double | 1.234
      1.234 ~ 7                     | double | 1.234
      0,125 ~ 7                     | double | 0.125
      \u22122.5 ~ 1.25e+01          | double | -2.5
      1e5 ~ NaN                     | double | 100000.0
      -inf ~ 1                      | double | -Infinity
      0.1000000000000000055511 ~ 1  | double | 0.1
      9007199254740993 ~ 0.5        | decimal(38,1) | 9007199254740993.0
          99999999999999.99 ~ 1         | decimal(38,2) | 99999999999999.99
          0.30000000000000004 ~ 1700000000.1234567 | double | 0.30000000000000004
          1.000000000000000056e-01 ~ 1  | double | 0.1
          $1,234 ~ $7                   | long   | 1234
          -$5.50 ~ ($1,000.25)          | double | -5.5
          1.234,5 € ~ 7 €               | double | 1234.5
          (12) ~ 7                      | long   | -12
          (1) ~ (2)                     | string | (1)
          12% ~ 7                       | string | 12%
          TRUE ~ NULL                   | boolean | true
          2024-01-31 ~ NaN              | date   | 2024-01-31
          NA ~ null                     | string | NA
      1e999 ~ 1                     | string | 1e999
      231E13 ~ 1                    | string | 231E13
      +4930123456 ~ 1               | string | +4930123456
      555 123 456 ~ 1               | string | 555 123 456
      192.168.100.200 ~ 10.100.100.100 | string | 192.168.100.200
      1.5 ~ 1,5                     | string | 1.5
      NaN ~ inf                     | string | NaN
      TRUE ~ false                  | boolean | true
      true ~ 1                      | string | true
      1/31/2024 ~ 2/1/2024          | date   | 2024-01-31
      01.02.2024 ~ 03.04.2024       | date   | 2024-02-01
      2024/02/01 ~ 2024-2-3         | date   | 2024-02-01
      1 Feb 2024 ~ 02-SEP-2024      | date   | 2024-02-01
      February 1st, 2024 ~ Sept 2 2024 | date | 2024-02-01
      01/01/2024 ~ 02/02/2024       | date   | 2024-01-01
      31/01/2024 ~ 01/31/2024       | string | 31/01/2024
      2024-02-30 ~ 2024-01-01       | string | 2024-02-30
      01/02/24 ~ 31/01/24           | string | 01/02/24
      1/31/2024 12:05 AM ~ 2024-01-01 | timestamp_ntz | 2024-01-31T00:05
      2024-01-31 10:00:00-0800 ~ 2024-01-31 10:00:00 UTC | timestamp | 2024-01-31T18:00:00Z
      2024-01-31T10:00:00.123456000Z ~ 1969-12-31T23:59:59.5Z | timestamp | 2024-01-31T10:00:00.123456Z
      2024-01-31T10:00:00.123456789Z ~ 2024-01-31T10:00:00Z | string | 2024-01-31T10:00:00.123456789Z
      2024-01-31T10:00:00Z ~ 2024-01-31T10:00:00 | string | 2024-01-31T10:00:00Z
      """)
  void infersTheNarrowestTypeThatChangesNoValue(String values, String type, String first) {
    Source source =
        folder.read(folder.write("a.tsv", "k\tv\nx\t" + values.replace(" ~ ", "\ny\t") + "\n"));
    assertThat(source.schema().type(1)).isEqualTo(Type.parse(type));
    assertThat(source.read().toRows().get(0).get(1)).hasToString(first);
  }

  @Test
  void anUnclearDateNamesItsColumnAndTheOption() {
    String text = "day\n01/02/2024\n03/04/2024\n";
    folder
        .refusesCsv(text)
        .hasMessageContainingAll("a.csv, line 2, column 'day'", "'01/02/2024'", "'dateFormat'");
    assertThat(folder.csv(text, "dateFormat", "MM/dd/yyyy").get(0))
        .containsExactly(LocalDate.of(2024, 1, 2));
    assertThat(folder.csv(text, "schema", Map.of("day", "string")).get(0))
        .containsExactly("01/02/2024");
  }

  @Test
  void anUnclearNumberIsSettledByAnotherColumnOrTheOption() {
    folder
        .refusesCsv("a;n\nx;1.234\n")
        .hasMessageContainingAll("column 'n'", "'1.234'", "'decimalMark'");
    folder.refusesCsv("a,n\nx,\"1,234\"\n").hasMessageContaining("'decimalMark'");
    assertThat(folder.csv("a;n\nx;1.234\n", "decimalMark", ",")).containsExactly(row("x", 1234L));
    assertThat(folder.csv("a;n\n0,5;1.234\n")).containsExactly(row(0.5, 1234L));
    assertThat(folder.csv("a,n\n0.5,\"1,234\"\n")).containsExactly(row(0.5, 1234L));
  }

  @Test
  void ownPatternsReadWhatInferenceLeaves() {
    assertThat(
            folder.csv(
                "day,id,at\n20240115,7,15.01.24 3:05 pm\n",
                "dateFormat",
                "yyyyMMdd",
                "timestampFormat",
                "dd.MM.yy h:mm a"))
        .containsExactly(row(LocalDate.of(2024, 1, 15), 7L, LocalDateTime.of(2024, 1, 15, 15, 5)));
  }

  @Test
  void aPartialSchemaFixesItsColumns() {
    assertThat(
            folder.csv(
                "id,price,ok,n\n007,\"1,234.5\",Y,1\n",
                "schema",
                Map.of("ID", "int", "price", "decimal(12,2)", "ok", "boolean")))
        .containsExactly(row(7, new BigDecimal("1234.50"), true, 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "decimal(4,2)|1.005",
        "decimal(4,2)|100.00",
        "int|2147483648",
        "byte|128",
        "long|1.5",
        "float|1e39",
        "date|2024-01-31 10:00",
        "timestamp_ntz|2024-01-31T10:00:00Z",
        "boolean|maybe",
        "binary|%"
      })
  void aDeclaredTypeNeverChangesAValue(String type, String value) {
    folder
        .refusesCsv("k,v\nx,\ny," + value + "\n", "schema", Map.of("v", type))
        .hasMessageContainingAll(
            "a.csv, line 3, column 'v': '" + value + "' does not fit the type " + type, "'schema'");
  }

  @Test
  void amountsNeedOneCurrencyOrADeclaredType() {
    String text = "k;v\na;$6.40\nb;(12.5)\nc;3- \nd;-7 €\ne;（$１２）\n";
    folder.refusesCsv(text).hasMessageContainingAll("'v'", "several currencies", "'schema'");
    assertThat(folder.csv(text, "schema", "v: double"))
        .extracting(row -> row.get(1))
        .containsExactly(6.4, -12.5, -3.0, -7.0, -12.0);
    folder
        .refusesCsv("k;v\na;1.234 €\n", "schema", "v: double")
        .hasMessageContaining("'decimalMark'");
    folder
        .refusesCsv("k;v\na;(12)\nb;1.234\n", "schema", "v: double")
        .hasMessageContainingAll("line 3", "'decimalMark'");
    folder.refusesCsv("k,v\na,US$6\nb,$7\n").hasMessageContaining("several currencies (US$ $)");
    folder.refusesCsv("k;v\na;10²\n", "schema", "v: double").hasMessageContaining("does not fit");
  }

  @Test
  void nullWordsAreNullInEveryColumn() {
    assertThat(folder.csv("a,n\nNA,1\nx,-\n", "nullValues", List.of("NA", "-")))
        .containsExactly(row(null, 1L), row("x", null));
  }

  @Test
  void textKeepsItsSpacesUnlessAskedOtherwise() {
    assertThat(folder.csv("a,n\n x , 1 \n")).containsExactly(row(" x ", 1L));
    assertThat(folder.csv("a,n\n x , 1 \n\" y\",2\n", "trim", true))
        .containsExactly(row("x", 1L), row(" y", 2L));
  }

  @Test
  void repeatedTextComesAsADictionary() {
    String text =
        IntStream.range(0, 5000)
            .mapToObj(i -> (i % 3 == 0 ? "" : "é" + i % 3) + ",u" + i + "\n")
            .collect(Collectors.joining("", "few,all\n", ""));
    Batch batch = folder.read(folder.write("a.csv", text)).read().toList().get(0);
    assertThat(batch.column(0)).isInstanceOf(DictionaryVector.class);
    assertThat(batch.column(1)).isInstanceOf(BytesVector.class);
    assertThat(IntStream.range(0, 5000))
        .allMatch(i -> batch.row(i).equals(row(i % 3 == 0 ? null : "é" + i % 3, "u" + i)));
  }
}
