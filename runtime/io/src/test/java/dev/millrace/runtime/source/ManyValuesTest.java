package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The edges of the short cuts by which the usual values of large files are read. */
class ManyValuesTest extends FolderFixture {
  private final Random random = new Random(20270102);

  private List<Object> column(Stream<String> cells, Object... options) {
    return folder
        .csv(cells.collect(Collectors.joining("\tx\n", "v\tw\n", "\tx\n")), options)
        .stream()
        .map(row -> row.get(0))
        .toList();
  }

  @Test
  void doublesOfAnyLengthAreReadExactly() {
    List<Double> doubles =
        Stream.generate(
                () ->
                    switch (random.nextInt(3)) {
                      case 0 -> random.nextGaussian();
                      case 1 -> (random.nextLong() >> random.nextInt(64)) / 1e4;
                      default -> Math.scalb(random.nextDouble(), random.nextInt(2000) - 1000);
                    })
            .limit(10_000)
            .toList();
    assertThat(column(doubles.stream().map(String::valueOf))).isEqualTo(doubles);
    assertThat(column(doubles.stream().map(value -> value.toString().replace('.', ','))))
        .isEqualTo(doubles);
  }

  @Test
  void plainNumbersKeepTheirSignAndDigits() {
    assertThat(column(Stream.of("0", "-0", "999999999999999", "-9223372036854775808")))
        .containsExactly(0L, 0L, 999_999_999_999_999L, Long.MIN_VALUE);
    assertThat(column(Stream.of("-0.0", "0.5", "-.5", "7", "0.0000000000001", "9999999.9999999")))
        .containsExactly(-0.0, 0.5, -0.5, 7.0, 1e-13, 9_999_999.999_999_9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", ".", "-.", "1.2.3", "1--", "--1", "00.5", "-01", "5.", "1e999"})
  void aLateValueThatIsNoPlainNumberIsRefused(String value) {
    OpenSource.FileSet first =
        (OpenSource.FileSet) folder.open(folder.write("a.csv", "v,w\n1.5,x\n"));
    OpenSource.FileSet later =
        (OpenSource.FileSet) folder.open(folder.write("b.csv", "v,w\n2.5,x\n" + value + ",x\n"));
    String decision = first.read(first.files(), null).decision();
    assertThatThrownBy(() -> later.read(later.files(), decision).source().read().toRows())
        .hasMessageContaining("'v'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "2024-13-01",
        "2024-00-10",
        "20x4-01-01",
        "2024-01-3x",
        "2024/01-31",
        "31/01/202"
      })
  void aDayThatDoesNotExistIsRefused(String value) {
    folder
        .refusesCsv("v\n2024-02-29\n" + value + "\n", "schema", Map.of("v", "date"))
        .hasMessageContainingAll("line 3", value);
  }

  @Test
  void aPatternWinsOverTheIsoFormForMoreDaysThanAreRemembered() {
    List<LocalDate> days = random.ints(10_000, 0, 9000).mapToObj(LocalDate::ofEpochDay).toList();
    assertThat(
            column(
                days.stream().map(DateTimeFormatter.ofPattern("uuuu-dd-MM")::format),
                "dateFormat",
                "uuuu-dd-MM"))
        .isEqualTo(days);
  }

  @Test
  void everySpellingOfAZoneGivesTheSameInstant() {
    assertThat(
            column(
                Stream.of(
                    "2024-01-31T15:05:00z",
                    "2024-01-31 16:05:00+01",
                    "2024-01-31 9:35:00.000000000 -0530",
                    "31 Jan 2024,  3:05\u202fPM GMT",
                    "31. 1. 2024 20:50+05:45")))
        .containsOnly(Instant.parse("2024-01-31T15:05:00Z"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "24:00",
        "10:60",
        "13:00 PM",
        "10:00+19",
        "10:00+1",
        "10:00+01:",
        "10:00:00.0000001",
        "10:00:0",
        "10:00 CET"
      })
  void aTimeThatDoesNotExistStaysText(String time) {
    assertThat(column(Stream.of("2024-01-31 " + time))).containsExactly("2024-01-31 " + time);
  }

  @Test
  void jsonKeysMayChangeTheirOrderAndCaseFromRecordToRecord() {
    String records =
        """
        {"a":1,"b":{"x":1,"y":[{"z":1},{"z":2}]}}
        {"B":{"y":[{}],"X":2},"a":2}
        {"b":{}}
        {"a":4}
        """;
    assertThat(folder.rows(folder.write("a.jsonl", records)))
        .containsExactly(
            row(1L, row(1L, row(row(1L), row(2L)))),
            row(2L, row(2L, List.of(row((Object) null)))),
            row(null, row(null, null)),
            row(4L, null));
    folder
        .refuses(folder.write("b.jsonl", "{\"a\":1}\n{\"A\":1,\"A\":2}\n"))
        .hasMessageContainingAll("line 2", "twice");
  }
}
