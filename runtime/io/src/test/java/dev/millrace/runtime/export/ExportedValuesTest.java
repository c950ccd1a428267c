package dev.millrace.runtime.export;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Values that are written straight from their vectors are spelt as all others are. */
class ExportedValuesTest {
  private static final List<String> PIECES =
      List.of(
          "a", "7", " ", ",", ";", "\t", "\"", "\\", "\n", "\r", "#", "é", "😀", "\u007f", "\u0085",
          "\u2028");

  private final Random random = new Random(20270102);

  private static String text(Format format, Vector values) {
    Schema schema = new Schema(List.of(new Field("v", values.type())));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write(schema, BatchReader.of(List.of(new Batch(values.size(), List.of(values)))), out);
    return out.toString(UTF_8);
  }

  private static List<Object> values(Supplier<Object> others, Object... edges) {
    return Stream.concat(Stream.of(edges), Stream.generate(others).limit(20_000)).toList();
  }

  private static void assertJson(Vector values) {
    assertThat(text(Format.JSONL, values).lines())
        .containsExactlyElementsOf(
            IntStream.range(0, values.size())
                .mapToObj(row -> "{\"v\":" + JsonLines.toJson(values.type(), values.get(row)) + "}")
                .toList());
  }

  private static void assertSpelling(Type type, List<Object> values) {
    assertJson(Vector.of(type, values));
    assertThat(text(Format.CSV, Vector.of(type, values)).replace("'", "").lines().skip(1).toList())
        .isEqualTo(values.stream().map(value -> ValueText.of(type, value)).toList());
  }

  private long anyLong() {
    return random.nextLong() >> random.nextInt(64);
  }

  @Test
  void wholeNumbersAndDecimals() {
    assertSpelling(Type.LONG, values(this::anyLong, Long.MIN_VALUE, Long.MAX_VALUE, 0L));
    for (int scale : List.of(0, 1, 2, 18, 19)) {
      assertSpelling(
          Type.decimal(38, scale),
          values(
              () -> BigDecimal.valueOf(anyLong(), scale),
              BigDecimal.valueOf(Long.MIN_VALUE, scale),
              BigDecimal.valueOf(-1, scale)));
    }
  }

  @Test
  void doubles() {
    assertSpelling(
        Type.DOUBLE,
        values(
            () -> anyLong() / Math.pow(10, random.nextInt(9)),
            0.0,
            -0.0,
            1e-6,
            -1e-7,
            0.1 + 0.2,
            1e7,
            999_999_999.999_999,
            1e9,
            1e16,
            Double.MIN_VALUE,
            Double.NaN,
            Double.NEGATIVE_INFINITY));
    assertThat(
            text(Format.CSV, Vector.of(Type.DOUBLE, List.of(Double.valueOf("2e23"), 0.002, -1e21))))
        .isEqualTo("v\n2.0E23\n0.002\n-1.0E21\n");
  }

  @Test
  void datesAndTimes() {
    LocalDateTime first = LocalDateTime.of(0, 1, 1, 0, 0);
    LocalDateTime beyond = LocalDateTime.of(10_000, 1, 1, 0, 0);
    List<Object> times =
        values(
            () -> Micros.toDateTime(anyLong() >> 4),
            first,
            first.minusNanos(1000),
            beyond,
            beyond.minusNanos(1000));
    assertSpelling(Type.TIMESTAMP_NTZ, times);
    assertSpelling(Type.TIMESTAMP, values(() -> Micros.toInstant(anyLong() >> 4)));
    assertSpelling(
        Type.DATE,
        times.stream().<Object>map(time -> LocalDate.from((LocalDateTime) time)).toList());
  }

  @Test
  void textWithAndWithoutADictionary() {
    List<Object> texts =
        values(
            () ->
                Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                    .limit(random.nextInt(4))
                    .collect(Collectors.joining("", "x", "")));
    Vector plain = Vector.of(Type.STRING, texts);
    int[] repeated = random.ints(texts.size() + 1, 0, texts.size()).toArray();
    for (Vector values : List.of(plain, plain.take(repeated, repeated.length))) {
      assertJson(values);
      List<Object> read = new ArrayList<>();
      CsvReader.builder()
          .ofNamedCsvRecord(text(Format.CSV, values))
          .forEach(line -> read.add(line.getField(0)));
      assertThat(read).isEqualTo(IntStream.range(0, values.size()).mapToObj(values::get).toList());
    }
  }

  @Test
  void everyStartOfAFormulaIsGuarded() {
    List<Object> texts =
        row("=a", "+a", "-", "@a", "\ta", "\ra", "\na", "  =a", " \t+a", "\f=a", "＝a", " －é", "=é");
    assertThat(
            CsvReader.builder()
                .ofNamedCsvRecord(text(Format.CSV, Vector.of(Type.STRING, texts)))
                .stream())
        .map(line -> line.getField(0))
        .containsExactlyElementsOf(texts.stream().map(text -> "'" + text).toList());
    assertThat(text(Format.CSV, Vector.of(Type.DATE, List.of(LocalDate.of(10_000, 1, 1)))))
        .isEqualTo("v\n'+10000-01-01\n");
  }

  @Test
  void csvQuotesWhatSomeReaderWouldChange() {
    assertThat(
            text(
                Format.CSV,
                Vector.of(Type.STRING, row("#a", "a#", " a", "a ", " ", "\"\"é", "a b"))))
        .isEqualTo("v\n\"#a\"\na#\n\" a\"\n\"a \"\n\" \"\n\"\"\"\"\"é\"\na b\n");
  }
}
