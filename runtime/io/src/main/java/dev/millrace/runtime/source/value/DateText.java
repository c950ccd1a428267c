package dev.millrace.runtime.source.value;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times as people write them. One instance is used for cell after cell, by one
 * thread.
 */
public final class DateText {
  /** What becomes of a time with digits below a microsecond. */
  public enum Nanoseconds {
    CUT,
    REFUSE
  }

  /** How much a value says. */
  public enum Kind {
    DATE,
    LOCAL_TIME,
    INSTANT
  }

  public static final int NO_DAY = Integer.MIN_VALUE;

  private static final int LONGEST = 64;
  private static final int FEWEST_DIGITS = 5;

  private static final int FRACTION_DIGITS = 6;
  private static final int REMEMBERED_DAYS = 4096;

  /** Compiled only when a value may hold a month's name. */
  private static final class MonthNames {
    static final List<Pattern> SPELLINGS =
        List.of(
            Pattern.compile(
                "(?i)(?<d>\\d{1,2})(?:st|nd|rd|th|\\.)?[ /-](?<m>[a-z]{3,9})\\.?,?[ /-](?<y>\\d{4})"),
            Pattern.compile(
                "(?i)(?<m>[a-z]{3,9})\\.?[ -]+(?<d>\\d{1,2})(?:st|nd|rd|th)?,?[ -](?<y>\\d{4})"));
  }

  private final List<DateTimeFormatter> formats = new ArrayList<>();
  private final CharScanner cursor = new CharScanner();

  /** A pattern is slow to parse by, and a column has few different days. */
  private final Map<String, Long> daysInOwnFormat = new HashMap<>();

  private final boolean cutsNanos;
  private Kind kind = Kind.DATE;
  private long micros;
  private boolean usedOrder;

  public DateText(
      @Nullable String dateFormat, @Nullable String timestampFormat, Nanoseconds nanoseconds) {
    this.cutsNanos = nanoseconds == Nanoseconds.CUT;
    for (String pattern : Arrays.asList(timestampFormat, dateFormat)) {
      if (pattern != null) {
        formats.add(formatter(pattern));
      }
    }
  }

  /**
   * Whether a pattern of {@link DateTimeFormatter} reads back the day, and any time, that it
   * writes.
   */
  public static boolean readsWholeDates(String pattern) {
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
  public boolean scan(char[] text, int from, int to, DateOrder order) {
    usedOrder = false;
    try {
      return to - from <= LONGEST
          && (scanOwnFormat(text, from, to)
              || (scanDay(text, from, to, order) && (cursor.atEnd() || scanTime())));
    } catch (DateTimeException | ArithmeticException e) {
      return false;
    }
  }

  /** As {@link #scan}, by the source's own patterns alone. */
  public boolean scanOwnFormat(char[] text, int from, int to) {
    return !formats.isEmpty() && scanOwnFormat(new String(text, from, to - from));
  }

  private boolean scanOwnFormat(String text) {
    Long known = daysInOwnFormat.get(text);
    if (known != null) {
      kind = Kind.DATE;
      micros = known;
      return true;
    }
    for (DateTimeFormatter format : formats) {
      ParsePosition position = new ParsePosition(0);
      Object parsed = format.toFormat().parseObject(text, position);
      if (parsed instanceof TemporalAccessor value && position.getIndex() == text.length()) {
        LocalTime time = value.query(TemporalQueries.localTime());
        ZoneId zone = value.query(TemporalQueries.zone());
        kind = time == null ? Kind.DATE : zone == null ? Kind.LOCAL_TIME : Kind.INSTANT;
        LocalDateTime local =
            LocalDate.from(value).atTime(time == null ? LocalTime.MIDNIGHT : time);
        micros = kind == Kind.INSTANT ? Micros.of(Instant.from(value)) : Micros.of(local);
        if (kind == Kind.DATE && daysInOwnFormat.size() < REMEMBERED_DAYS) {
          daysInOwnFormat.put(text, micros);
        }
        return cutsNanos || local.get(ChronoField.NANO_OF_SECOND) % 1000 == 0;
      }
    }
    return false;
  }

  /** The days since 1970 of exactly such as 2024-01-31, or else {@link #NO_DAY}. */
  public static int isoDay(char[] text, int from, int to) {
    if (to - from != 10 || text[from + 4] != '-' || text[from + 7] != '-') {
      return NO_DAY;
    }
    int century = twoDigits(text, from);
    int year = twoDigits(text, from + 2);
    int month = twoDigits(text, from + 5);
    int day = twoDigits(text, from + 8);
    try {
      return (century | year) < 0
          ? NO_DAY
          : (int) LocalDate.of(century * 100 + year, month, day).toEpochDay();
    } catch (DateTimeException e) {
      return NO_DAY;
    }
  }

  private static int twoDigits(char[] text, int at) {
    return Chars.isDigit(text[at]) && Chars.isDigit(text[at + 1])
        ? (text[at] - '0') * 10 + (text[at + 1] - '0')
        : CharScanner.NONE;
  }

  /** Reads 2024-01-31, 31/1/2024, 31.01.2024 and their like, and leaves the cursor after it. */
  private boolean scanDay(char[] text, int from, int to, DateOrder order) {
    cursor.reset(text, from, to);
    int first = cursor.number(1, 4);
    int digits = cursor.position() - from;
    char mark = cursor.peek();
    if (digits == 0 || digits == 3 || (mark != '-' && mark != '/' && mark != '.')) {
      return scanMonthName(text, from, to);
    }
    boolean spaced = digits < 4 && mark == '.';
    int second = numberAfter(mark, spaced, 1, 2);
    if (second == CharScanner.NONE) {
      return scanMonthName(text, from, to);
    } else if (digits == 4) {
      return setDay(first, second, numberAfter(mark, false, 1, 2));
    }
    int year = numberAfter(mark, spaced, 4, 4);
    usedOrder = mark != '.' && first != second;
    if (!usedOrder || order == DateOrder.DAY_FIRST) {
      return setDay(year, second, first);
    }
    return order == DateOrder.MONTH_FIRST && setDay(year, first, second);
  }

  private int numberAfter(char mark, boolean spaced, int fewestDigits, int mostDigits) {
    if (!cursor.skip(mark)) {
      return CharScanner.NONE;
    } else if (spaced) {
      cursor.skip(' ');
    }
    return cursor.number(fewestDigits, mostDigits);
  }

  private boolean scanMonthName(char[] text, int from, int to) {
    int digits = 0;
    for (int at = from; at < to; at++) {
      digits += Chars.isDigit(text[at]) ? 1 : 0;
    }
    if (digits < FEWEST_DIGITS) {
      return false;
    }
    for (Pattern spelling : MonthNames.SPELLINGS) {
      Matcher parts = spelling.matcher(new String(text, from, to - from));
      if (parts.lookingAt()) {
        cursor.reset(text, from + parts.end(), to);
        return setDay(
            Integer.parseInt(parts.group("y")),
            month(parts.group("m")),
            Integer.parseInt(parts.group("d")));
      }
    }
    return false;
  }

  private static int month(String start) {
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, start, 0, start.length())) {
        return month.getValue();
      }
    }
    return CharScanner.NONE;
  }

  private boolean setDay(int year, int month, int day) {
    // Half of a column's values may fail in the wrong order, and exceptions are slow.
    if ((year | month | day) < 0 || month > 12) {
      return false;
    }
    micros = LocalDate.of(year, month, day).toEpochDay() * Micros.PER_DAY;
    kind = Kind.DATE;
    return true;
  }

  /** Reads the rest as T10:00, 10:00:00.123 +01:00, 3:05 PM and their like. */
  private boolean scanTime() {
    if (!cursor.skip("t")) {
      cursor.skip(',');
      if (cursor.peek() != ' ') {
        return false;
      }
      while (cursor.peek() == ' ') {
        cursor.skip(' ');
      }
    }
    int hour = cursor.number(1, 2);
    int minute = numberAfter(':', false, 2, 2);
    boolean hasSeconds = cursor.peek() == ':';
    int second = hasSeconds ? numberAfter(':', false, 2, 2) : 0;
    int fraction = hasSeconds && (cursor.skip('.') || cursor.skip(',')) ? scanFraction() : 0;
    if ((hour | minute | second | fraction) < 0) {
      return false;
    }
    boolean narrowSpace = cursor.skip('\u202f');
    if (!narrowSpace) {
      cursor.skip(' ');
    }
    boolean afternoon = cursor.skip("pm");
    if (afternoon || cursor.skip("am")) {
      if (hour > 12) {
        return false;
      }
      hour = hour % 12 + (afternoon ? 12 : 0);
      cursor.skip(' ');
    } else if (narrowSpace) {
      return false;
    }
    micros += LocalTime.of(hour, minute, second).toSecondOfDay() * Micros.PER_SECOND + fraction;
    kind = cursor.atEnd() ? Kind.LOCAL_TIME : Kind.INSTANT;
    return cursor.atEnd() || (scanZone() && cursor.atEnd());
  }

  /** The microseconds. Finer digits must be zeros, unless they are to be cut. */
  private int scanFraction() {
    int from = cursor.position();
    int fraction = cursor.number(1, FRACTION_DIGITS);
    for (int digits = cursor.position() - from; digits < FRACTION_DIGITS; digits++) {
      fraction *= 10;
    }
    return cursor.number(0, FRACTION_DIGITS) == 0 || cutsNanos ? fraction : CharScanner.NONE;
  }

  private boolean scanZone() {
    if (cursor.skip("z") || cursor.skip("utc") || cursor.skip("gmt")) {
      return true;
    }
    int sign = cursor.skip('+') ? 1 : cursor.skip('-') ? -1 : 0;
    int hours = cursor.number(2, 2);
    int minutes = cursor.skip(':') || !cursor.atEnd() ? cursor.number(2, 2) : 0;
    if (sign == 0 || (hours | minutes) < 0) {
      return false;
    }
    micros -=
        sign * Micros.PER_SECOND * ZoneOffset.ofHoursMinutes(hours, minutes).getTotalSeconds();
    return true;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether the last text would read differently, or not at all, in the other order. */
  public boolean usedOrder() {
    return usedOrder;
  }

  /** Since 1970, with a value that has no zone taken as UTC. */
  public long micros() {
    return micros;
  }

  public boolean isWholeDay() {
    return kind != Kind.INSTANT && micros % Micros.PER_DAY == 0;
  }

  public int epochDay() {
    return (int) (micros / Micros.PER_DAY);
  }
}
