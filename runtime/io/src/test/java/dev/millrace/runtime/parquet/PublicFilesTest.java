package dev.millrace.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.millrace.runtime.Corpus;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files of apache/parquet-testing. The slow suite compares all of them with what Spark reads.
 */
class PublicFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "delta_binary_packed",
        "delta_byte_array",
        "delta_encoding_optional_column",
        "delta_encoding_required_column"
      })
  void givesThePublishedRows(String name) throws IOException {
    try (var csv =
        CsvReader.builder().ofCsvRecord(Corpus.folder("parquet").resolve(name + "_expect.csv"))) {
      assertThat(
              rows(name).stream()
                  .map(row -> row.stream().map(value -> Objects.toString(value, "")).toList())
                  .toList())
          .isEqualTo(csv.stream().skip(1).map(line -> line.getFields()).toList());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"byte_array_decimal", "fixed_length_decimal", "int32_decimal", "int64_decimal"})
  void everyFormOfDecimalGivesTheSameValues(String name) throws IOException {
    assertThat(rows(name))
        .isEqualTo(
            IntStream.rangeClosed(1, 24)
                .mapToObj(n -> List.of(BigDecimal.valueOf(n * 100L, 2)))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"byte_array_decimal", "byte_stream_split.zstd"})
  void filesOnWhichSparksReaderFailsAreNotLeftToIt(String name) throws IOException {
    assertThat(TestFile.source(Corpus.folder("parquet").resolve(name + ".parquet")).parquetFiles())
        .isEmpty();
  }

  @Test
  void impalasInt96IsATimestamp() throws IOException {
    assertThat(rows("alltypes_plain").get(1).get(10))
        .isEqualTo(Instant.parse("2009-03-01T00:01:00Z"));
  }

  @Test
  void listsKeepNullsAtEveryLevel() throws IOException {
    assertThat(rows("list_columns"))
        .containsExactly(
            List.of(List.of(1L, 2L, 3L), List.of("abc", "efg", "hij")),
            Arrays.asList(Arrays.asList(null, 1L), null),
            List.of(List.of(4L), Arrays.asList("efg", null, "hij", "xyz")));
  }

  private static List<List<Object>> rows(String name) throws IOException {
    return TestFile.source(Corpus.folder("parquet").resolve(name + ".parquet")).read().toRows();
  }
}
