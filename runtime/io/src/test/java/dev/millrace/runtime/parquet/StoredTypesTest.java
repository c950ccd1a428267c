package dev.millrace.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredTypesTest {
  @TempDir Path folder;

  @Test
  void unsignedNumbersKeepTheirValuesInTheNextWiderType() throws IOException {
    Source source =
        read(
            new TestFile(
                    "required int32 a (UINT_8); required int32 b (UINT_16); required int32 c (UINT_32); required int64 d (UINT_64);")
                .row(255, 65_535, -1, -1L));

    assertThat(source.schema())
        .isEqualTo(Schema.parse("a: short, b: int, c: long, d: decimal(20,0)"));
    assertThat(source.read().toRows())
        .containsExactly(
            List.of((short) 255, 65_535, 4_294_967_295L, new BigDecimal("18446744073709551615")));
  }

  @Test
  void nanosecondColumnsOfWholeMicrosecondsAreReadButNotLeftToSpark() throws IOException {
    Source source = read(new TestFile("required int64 at (TIMESTAMP(NANOS,false));").row(-1_000L));

    assertThat(source.read().toRows())
        .containsExactly(List.of(LocalDateTime.parse("1969-12-31T23:59:59.999999")));
    assertThat(source.parquetFiles()).isEmpty();
  }

  @Test
  void nanosecondsAreNeverCutOff() throws IOException {
    Source source = read(new TestFile("required int64 at (TIMESTAMP(NANOS,true));").row(1_001L));

    assertThatThrownBy(() -> source.read().toRows())
        .hasMessageContainingAll(
            "a.parquet", "column 'at' holds 1970-01-01T00:00:00.000001001Z", "only microseconds");
  }

  @Test
  void theLegacyCalendarIsRefusedOnlyWhereItDiffers() throws IOException {
    Source source =
        read(
            new TestFile("required int32 day (DATE);")
                .with(
                    writer ->
                        writer
                            .withExtraMetaData(Map.of("org.apache.spark.version", "2.4.8"))
                            .withRowGroupRowCountLimit(1))
                .row(0)
                .row(-200_000));
    List<Split> splits = source.splits(ScanRequest.all(source.schema()));

    assertThat(splits.get(0).open().toRows()).containsExactly(List.of(LocalDate.EPOCH));
    assertThatThrownBy(() -> splits.get(1).open().toRows())
        .hasMessageContainingAll("column 'day'", "before 1582-10-15", "legacy calendar");
  }

  @Test
  void olderFormsOfListsAreArrays() throws IOException {
    Source source =
        read(
            new TestFile(
                    """
            repeated int32 bare;
            optional group twoLevel (LIST) { repeated int32 element; }
            optional group records (LIST) { repeated group array { required int32 x; } }
            """)
                .row(List.of(1, 2), List.of(List.of(3)), List.of(List.of(List.of(4))))
                .row(List.of(), null, List.of(List.of())));

    assertThat(source.schema())
        .isEqualTo(
            Schema.parse("bare: array<int>, twoLevel: array<int>, records: array<struct<x:int>>"));
    assertThat(source.read().toRows())
        .containsExactly(
            List.of(List.of(1, 2), List.of(3), List.of(List.of(4))),
            Arrays.asList(List.of(), null, List.of()));
  }

  @Test
  void columnsMatchByNameAndNarrowerOnesAreWidened() throws IOException {
    Path file =
        write(
            new TestFile(
                    "required int32 ID; required float share; required int32 price (DECIMAL(5,1));")
                .row(7, 0.5f, 15));

    Source source =
        TestFile.source(
            file, Schema.parse("price: decimal(9,2), city: string, id: long, share: double"));

    assertThat(source.read().toRows())
        .containsExactly(Arrays.asList(new BigDecimal("1.50"), null, 7L, 0.5));
    assertThat(source.parquetFiles()).isEmpty();
    assertThat(TestFile.source(file, Schema.parse("id: int, city: string")).parquetFiles())
        .isPresent();
  }

  @Test
  void aValueThatTheWantedTypeWouldChangeIsAnError() throws IOException {
    Path file = write(new TestFile("required int64 id;").row(9_007_199_254_740_993L));

    assertThatThrownBy(() -> TestFile.source(file, Schema.parse("id: double")).read().toRows())
        .hasMessageContaining("column 'id' holds 9007199254740993, which does not fit double");
    assertThatThrownBy(() -> TestFile.source(file, Schema.parse("id: date")).read().toRows())
        .hasMessageContaining("column 'id' is long, which cannot be read as date");
  }

  @Test
  void aTimeOfDayIsText() throws IOException {
    Source source =
        read(
            new TestFile(
                    "required int32 opens (TIME(MILLIS,true)); required int64 shuts (TIME(NANOS,false));")
                .row(34_200_000, 1L));

    assertThat(source.read().toRows()).containsExactly(List.of("09:30:00", "00:00:00.000000001"));
    assertThat(source.parquetFiles()).isEmpty();
  }

  private Path write(TestFile file) throws IOException {
    return file.writeTo(folder.resolve("a.parquet"));
  }

  private Source read(TestFile file) throws IOException {
    return TestFile.source(write(file));
  }
}
