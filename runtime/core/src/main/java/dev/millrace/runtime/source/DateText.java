package dev.millrace.runtime.source;

import dev.millrace.api.batch.Micros;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads dates and times as people write them. One instance is used for cell after cell, by one
 * thread.
 */
final class DateText {
  /** How much a value says. */
  enum Kind {
    DATE,
    LOCAL_TIME,
    INSTANT
  }

  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
  private static final int LONGEST = 64;
  private static final int FEWEST_DIGITS = 5;

  /** Compiled only when a value is not in ISO form. */
  private static final class Spellings {
    static final String TIME =
        "(?:(?:T|,? +)(?<h>\\d{1,2}):(?<min>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,6})0{0,6})?)?"
            + "(?:[ \u202f]?(?<half>[AP])M)? ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    static final Pattern EITHER_ORDER =
        spelling("(?<d>\\d{1,2})([/-])(?<m>\\d{1,2})\\2(?<y>\\d{4})");
    static final List<Pattern> ALL =
        List.of(
            spelling("(?<y>\\d{4})([-/.])(?<m>\\d{1,2})\\2(?<d>\\d{1,2})"),
            EITHER_ORDER,
            spelling("(?<d>\\d{1,2})\\. ?(?<m>\\d{1,2})\\. ?(?<y>\\d{4})"),
            spelling(
                "(?<d>\\d{1,2})(?:st|nd|rd|th|\\.)?[ /-](?<m>[a-z]{3,9})\\.?,?[ /-](?<y>\\d{4})"),
            spelling("(?<m>[a-z]{3,9})\\.?[ -]+(?<d>\\d{1,2})(?:st|nd|rd|th)?,?[ -](?<y>\\d{4})"));

    private static Pattern spelling(String date) {
      return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }
  }

  private final List<DateTimeFormatter> formats;
  private Kind kind = Kind.DATE;
  private long micros;
  private boolean usedOrder;

  DateText(SourceOptions options) {
    formats =
        Stream.of(options.timestampFormat(), options.dateFormat())
            .filter(Objects::nonNull)
            .map(DateText::formatter)
            .toList();
  }

  /** The order that the source's own patterns imply, for values that they do not match exactly. */
  static DateOrder orderOf(SourceOptions options) {
    String pattern =
        options.dateFormat() != null
            ? options.dateFormat()
            : Objects.toString(options.timestampFormat(), "");
    return pattern.startsWith("d")
        ? DateOrder.DAY_FIRST
        : pattern.startsWith("M") ? DateOrder.MONTH_FIRST : DateOrder.UNKNOWN;
  }

  /**
   * Whether a pattern of {@link DateTimeFormatter} reads back the day, and any time, that it
   * writes.
   */
  static boolean readsWholeDates(String pattern) {
    DateTimeFormatter format = formatter(pattern);
    try {
      TemporalAccessor read =
          format.parse(format.format(LocalDateTime.of(2024, 1, 31, 15, 0).atZone(ZoneOffset.UTC)));
      return read.query(TemporalQueries.localDate()) != null
          && (read.query(TemporalQueries.localTime()) != null
              || !(read.isSupported(ChronoField.HOUR_OF_AMPM)
                  || read.isSupported(ChronoField.MINUTE_OF_HOUR)));
    } catch (DateTimeException e) {
      return false;
    }
  }

  private static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Whether the characters are a date or a time, which the other methods then describe. */
  boolean scan(char[] text, int from, int to, DateOrder order) {
    usedOrder = false;
    try {
      return to - from <= LONGEST
          && (scanOwnFormat(text, from, to)
              || scanIso(text, from, to)
              || scanSpelling(new String(text, from, to - from), order));
    } catch (DateTimeException | ArithmeticException e) {
      return false;
    }
  }

  /** As {@link #scan}, by the source's own patterns alone. */
  boolean scanOwnFormat(char[] text, int from, int to) {
    for (int i = 0; i < formats.size(); i++) {
      ParsePosition position = new ParsePosition(0);
      Object parsed =
          formats.get(i).toFormat().parseObject(new String(text, from, to - from), position);
      if (parsed instanceof TemporalAccessor value && position.getIndex() == to - from) {
        LocalTime time = value.query(TemporalQueries.localTime());
        ZoneId zone = value.query(TemporalQueries.zone());
        kind = time == null ? Kind.DATE : zone == null ? Kind.LOCAL_TIME : Kind.INSTANT;
        LocalDateTime local =
            LocalDate.from(value).atTime(time == null ? LocalTime.MIDNIGHT : time);
        micros = kind == Kind.INSTANT ? Micros.of(Instant.from(value)) : Micros.of(local);
        return local.get(ChronoField.NANO_OF_SECOND) % 1000 == 0;
      }
    }
    return false;
  }

  /** The forms that programs write, which make up nearly all large files. */
  private boolean scanIso(char[] text, int from, int to) {
    if (to - from < 10 || text[from + 4] != '-' || text[from + 7] != '-') {
      return false;
    }
    int year = number(text, from, 4);
    int month = number(text, from + 5, 2);
    int day = number(text, from + 8, 2);
    if ((year | month | day) < 0) {
      return false;
    }
    micros = LocalDate.of(year, month, day).toEpochDay() * MICROS_PER_DAY;
    kind = Kind.DATE;
    return to == from + 10
        || ((text[from + 10] == 'T' || text[from + 10] == ' ') && scanIsoTime(text, from + 11, to));
  }

  private boolean scanIsoTime(char[] text, int from, int to) {
    kind = text[to - 1] == 'Z' ? Kind.INSTANT : Kind.LOCAL_TIME;
    int length = to - from - (kind == Kind.INSTANT ? 1 : 0);
    if (length < 8
        || length > 15
        || text[from + 2] != ':'
        || text[from + 5] != ':'
        || (length > 8 && text[from + 8] != '.')) {
      return false;
    }
    int fraction = length > 8 ? number(text, from + 9, length - 9) : 0;
    int hour = number(text, from, 2);
    int minute = number(text, from + 3, 2);
    int second = number(text, from + 6, 2);
    if ((fraction | hour | minute | second) < 0) {
      return false;
    }
    for (int digits = Math.max(0, length - 9); digits < 6; digits++) {
      fraction *= 10;
    }
    micros += LocalTime.of(hour, minute, second).toSecondOfDay() * MICROS_PER_SECOND + fraction;
    return true;
  }

  private static int number(char[] text, int from, int length) {
    int value = 0;
    for (int at = from; at < from + length; at++) {
      if (!Chars.isDigit(text[at])) {
        return -1;
      }
      value = value * 10 + (text[at] - '0');
    }
    return value;
  }

  private boolean scanSpelling(String text, DateOrder order) {
    if (text.chars().filter(character -> Chars.isDigit((char) character)).count() < FEWEST_DIGITS) {
      return false;
    }
    for (Pattern spelling : Spellings.ALL) {
      Matcher parts = spelling.matcher(text);
      if (parts.matches()) {
        int day = Integer.parseInt(parts.group("d"));
        int month = month(parts.group("m"));
        usedOrder = spelling.equals(Spellings.EITHER_ORDER) && day != month;
        boolean swap = usedOrder && order == DateOrder.MONTH_FIRST;
        micros =
            LocalDate.of(Integer.parseInt(parts.group("y")), swap ? day : month, swap ? month : day)
                    .toEpochDay()
                * MICROS_PER_DAY;
        kind = Kind.DATE;
        return !(usedOrder && order == DateOrder.UNKNOWN)
            && (parts.group("h") == null || addTime(parts));
      }
    }
    return false;
  }

  private static int month(String text) {
    if (Chars.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    String start = text.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(start))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  private boolean addTime(Matcher parts) {
    int hour = Integer.parseInt(parts.group("h"));
    String half = parts.group("half");
    if (half != null && hour > 12) {
      return false;
    }
    hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    int second =
        LocalTime.of(
                hour,
                Integer.parseInt(parts.group("min")),
                Integer.parseInt(Objects.toString(parts.group("s"), "0")))
            .toSecondOfDay();
    String zone = parts.group("zone");
    kind = zone == null ? Kind.LOCAL_TIME : Kind.INSTANT;
    int offset =
        zone == null || Character.isLetter(zone.charAt(0))
            ? 0
            : ZoneOffset.of(zone).getTotalSeconds();
    micros +=
        (second - offset) * MICROS_PER_SECOND
            + Integer.parseInt((Objects.toString(parts.group("f"), "") + "000000").substring(0, 6));
    return true;
  }

  Kind kind() {
    return kind;
  }

  /** Whether the last text would read differently, or not at all, in the other order. */
  boolean usedOrder() {
    return usedOrder;
  }

  /** Since 1970, with a value that has no zone taken as UTC. */
  long micros() {
    return micros;
  }

  boolean isWholeDay() {
    return kind != Kind.INSTANT && micros % MICROS_PER_DAY == 0;
  }

  int epochDay() {
    return (int) (micros / MICROS_PER_DAY);
  }
}
