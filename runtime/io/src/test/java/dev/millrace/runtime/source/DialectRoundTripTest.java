package dev.millrace.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.text.TextSplit;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Writes random tables in random dialects, and reads them back whole and in tiny splits. */
class DialectRoundTripTest {
  private static final List<Type> TYPES =
      List.of(Type.STRING, Type.LONG, Type.DOUBLE, Type.DATE, Type.BOOLEAN, Type.TIMESTAMP);
  private static final List<String> PIECES =
      List.of(
          "a", "NA", "007", " ", ",", ";", "|", "\t", "\"", "\n", "\r\n", "\r", "é", "😀", "#",
          "1,5", "=", "'", "\\", "n");

  private record Dialect(
      String separator,
      String lineEnd,
      char mark,
      boolean groups,
      String dates,
      boolean quoteAll,
      boolean trailing,
      String top,
      String quoting,
      String nullWord,
      String currency) {
    static Dialect of(Random random) {
      return new Dialect(
          pick(random, List.of(",", ";", "\t", "|")),
          pick(random, List.of("\n", "\r\n", "\r")),
          pick(random, List.of('.', ',')),
          random.nextBoolean(),
          pick(
              random,
              List.of(
                  "uuuu-MM-dd",
                  "dd/MM/uuuu",
                  "M/d/uuuu",
                  "dd.MM.uuuu",
                  "d MMM uuuu",
                  "MMMM d, uuuu")),
          random.nextBoolean(),
          random.nextInt(4) == 0,
          pick(random, List.of("", "\ufeff", "Monthly report\n\n", "\ufeff# exported today\n")),
          pick(random, List.of("double", "double", "apostrophe", "backslash", "dump")),
          pick(random, List.of("", "", "NA", "NULL", "#N/A")),
          pick(random, List.of("", "", "$", "€")));
    }

    List<Object> options() {
      return switch (quoting) {
        case "apostrophe" -> List.of("quote", "'");
        case "backslash" -> List.of("escape", "\\", "quote", "\"");
        case "dump" -> List.of("escape", "\\", "quote", "none", "separator", separator);
        default -> List.of();
      };
    }

    String line(List<?> values, Schema schema) {
      boolean marksNulls =
          quoting.equals("dump") || (quoting.equals("backslash") && separator.equals("\t"));
      return IntStream.range(0, values.size())
          .mapToObj(
              column ->
                  values.get(column) != null
                      ? cell(values.get(column))
                      : marksNulls
                          ? "\\N"
                          : schema.type(column).equals(Type.STRING) ? "" : nullWord)
          .collect(Collectors.joining(separator, "", (trailing ? separator : "") + lineEnd));
    }

    private String cell(Object value) {

      String text =
          value instanceof LocalDate day
              ? DateTimeFormatter.ofPattern(dates, Locale.ENGLISH).format(day)
              : value instanceof Double number
                  ? currency
                      + String.format(
                          mark == '.' ? Locale.US : Locale.GERMANY,
                          groups ? "%,.2f" : "%.2f",
                          number)
                  : value.toString();
      if (quoting.equals("dump")) {
        return text.replace("\\", "\\\\")
            .replace(separator, "\\" + separator)
            .replace("\r", "\\r")
            .replace("\n", quoteAll ? "\\n" : "\\\n");
      }
      String quote = quoting.equals("apostrophe") ? "'" : "\"";
      boolean quoted =
          quoteAll
              || text.isEmpty()
              || text.contains(separator)
              || text.chars().anyMatch(character -> "'\"\\\r\n".indexOf(character) >= 0);
      String escaped =
          quoting.equals("backslash")
              ? text.replace("\\", "\\\\").replace(quote, "\\" + quote)
              : text.replace(quote, quote + quote);
      return quoted ? quote + escaped + quote : text;
    }
  }

  @Property(tries = 500, seed = "20270102")
  void readsBackTheSameValues(@ForAll Random random) throws IOException {
    Dialect dialect = Dialect.of(random);
    Schema schema =
        new Schema(
            IntStream.range(0, 2 + random.nextInt(5))
                .mapToObj(i -> new Field("name " + i, i == 0 ? Type.LONG : pick(random, TYPES)))
                .toList());
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0, count = 1 + random.nextInt(30); row < count; row++) {
      List<Object> values = new ArrayList<>();
      for (Field field : schema.fields()) {
        values.add(
            row > 0 && !values.isEmpty() && random.nextInt(6) == 0
                ? null
                : value(random, field.type(), row == 0));
      }
      rows.add(values);
    }
    Path path = Files.createTempDirectory("dialect");
    try {
      TestFolder folder = new TestFolder(path);
      String text =
          dialect.top
              + dialect.line(schema.names(), schema)
              + rows.stream().map(row -> dialect.line(row, schema)).collect(Collectors.joining());
      List<Object> options = new ArrayList<>(dialect.options());
      if (random.nextInt(4) == 0) {
        // This takes the other parser.
        options.addAll(List.of("badRows", Map.of("quarantine", "bad", "maxShare", 0)));
      }
      String ending = pick(random, List.of("", "", "", ".gz"));
      byte[] bytes =
          text.getBytes(
              text.startsWith("\ufeff") && random.nextInt(4) == 0
                  ? StandardCharsets.UTF_16LE
                  : UTF_8);
      String file =
          folder.write(
              "a.csv" + ending, ending.isEmpty() ? bytes : ContainersTest.packed("gz", bytes));
      Source source = read(folder, file, options, dialect, text);
      assertThat(source.schema()).as(text).isEqualTo(schema);
      assertThat(source.read().toRows()).as(text).isEqualTo(rows);
      if (source.splits(ScanRequest.all(schema)).get(0) instanceof TextSplit whole) {
        assertThat(inSplits(whole, 1 + random.nextInt(40))).as(text).isEqualTo(rows);
      }
    } finally {
      Location.of(path).delete();
    }
  }

  /** Now and then a file can be read in two ways, and the option that is named must settle it. */
  private static Source read(
      TestFolder folder, String file, List<Object> options, Dialect dialect, String text) {
    try {
      Source source = folder.read(file, options.toArray());
      // This counts the bad rows.
      source.splits(ScanRequest.all(source.schema()));
      return source;
    } catch (MillraceException e) {
      assertThat(e.getMessage())
          .as(text)
          .containsAnyOf("may be a number or a list", "whole rows by themselves");
      List<Object> option =
          e.getMessage().contains("'quote'")
              ? List.of("quote", "\"")
              : List.of("decimalMark", dialect.mark);
      assertThat(options).as(text).doesNotContain(option.get(0));
      options.addAll(option);
      return read(folder, file, options, dialect, text);
    }
  }

  private static List<List<Object>> inSplits(TextSplit whole, int step) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    long from = 0;
    for (long to :
        Stream.concat(whole.layout().rowStarts(step).stream(), Stream.of(whole.to())).toList()) {
      rows.addAll(
          new TextSplit(whole.layout(), from, to, whole.known(), whole.outputs(), whole.options())
              .open()
              .toRows());
      from = to;
    }
    return rows;
  }

  /** The first row's values leave no doubt about their type or spelling. */
  private static Object value(Random random, Type type, boolean first) {
    return switch (type.kind()) {
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> (random.nextInt() >> random.nextInt(32)) / 100.0;
      case DATE ->
          LocalDate.of(
              1900 + random.nextInt(200),
              1 + random.nextInt(12),
              first ? 28 : 1 + random.nextInt(28));
      case BOOLEAN -> random.nextBoolean();
      case TIMESTAMP -> Micros.toInstant(random.nextLong() >> 13);
      default ->
          Stream.generate(() -> pick(random, PIECES))
              .limit(random.nextInt(5))
              .collect(Collectors.joining("", first ? "word" : "", ""));
    };
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
