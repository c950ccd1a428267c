package dev.millrace.runtime.source.excel;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.runtime.source.value.DecimalMark;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;

/** Spells a cell's stored value, which its format may show rounded, as a CSV cell. */
final class CellText {
  /** What a number stands for, by its format. */
  private enum Meaning {
    NUMBER,
    /** Shown with leading zeros, as postcodes are. */
    CODE,
    DATE,
    DATE_AND_TIME,
    TIME
  }

  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|e[+-]");
  private static final Pattern ESCAPE = Pattern.compile("_x((?![dD][89a-fA-F])\\p{XDigit}{4})_");
  private static final int PLAIN_DIGITS = 15;
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final DecimalMark mark;
  private final Map<Integer, Meaning> meanings = new HashMap<>();

  CellText(DecimalMark mark) {
    this.mark = mark;
  }

  String of(Cell cell) {
    if (!(cell.getValue() instanceof BigDecimal stored)) {
      return cell.getText().isEmpty() ? "" : quoted(cell.getText());
    }
    double value = stored.doubleValue();
    String format = Objects.toString(cell.getDataFormatString(), "");
    Meaning meaning =
        meanings.computeIfAbsent(
            requireNonNullElse(cell.getDataFormatId(), 0), id -> meaningOf(id, format));
    boolean isWhole = value == Math.rint(value);
    return switch (value < 0 ? Meaning.NUMBER : meaning) {
      case NUMBER -> number(value);
      case CODE ->
          isWhole
              ? "0".repeat(Math.max(0, format.length() - number(value).length())) + number(value)
              : number(value);
      case DATE -> isWhole ? cell.asDate().toLocalDate().toString() : cell.asDate().toString();
      case DATE_AND_TIME -> cell.asDate().toString();
      case TIME -> time(Duration.ofMillis(Math.round(value * MILLIS_PER_DAY)));
    };
  }

  private static Meaning meaningOf(int id, String format) {
    // These built-in formats are the local dates of East Asia, and have no code in the file.
    if (format.isEmpty() && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58))) {
      return Meaning.DATE;
    }
    String code = LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
    boolean hasTime = code.contains("h") || code.contains("s");
    if (code.contains("d") || code.contains("y") || (code.contains("m") && !hasTime)) {
      return hasTime ? Meaning.DATE_AND_TIME : Meaning.DATE;
    }
    return hasTime ? Meaning.TIME : format.matches("00+") ? Meaning.CODE : Meaning.NUMBER;
  }

  private String number(double value) {
    BigDecimal shortest = BigDecimal.valueOf(value).stripTrailingZeros();
    boolean isPlain =
        shortest.precision() <= PLAIN_DIGITS
            ? Math.abs(shortest.scale()) <= PLAIN_DIGITS && Math.abs(value) < 1L << 53
            : shortest.scale() <= 0 && Math.abs(value) < 1L << 53;
    // With an exponent, it is taken as the double that it is.
    String text =
        isPlain
            ? shortest.toPlainString()
            : value + (Double.toString(value).contains("E") ? "" : "E0");
    return mark == DecimalMark.COMMA ? quoted(text.replace('.', ',')) : text;
  }

  private static String time(Duration time) {
    return String.format(
            Locale.ROOT,
            "%02d:%02d:%02d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart())
        + (time.toMillisPart() == 0
            ? ""
            : String.format(Locale.ROOT, ".%03d", time.toMillisPart()));
  }

  private static String quoted(String stored) {
    String text =
        ESCAPE
            .matcher(stored)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))));
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }
}
