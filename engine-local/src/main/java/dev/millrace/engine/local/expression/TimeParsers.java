package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Micros;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dates and times that a cast reads with no pattern. Bad text is a DateTimeException. */
final class TimeParsers {
  private static final String DAY =
      "(?<year>[+-]?\\d{4,%d})(?:-(?<month>\\d\\d?)(?:-(?<day>\\d\\d?)(?:[ T](?<rest>.*))?)?)?";
  private static final Pattern DATE = Pattern.compile(DAY.replace("%d", "7"), Pattern.DOTALL);
  private static final Pattern TIMESTAMP = Pattern.compile(DAY.replace("%d", "6"), Pattern.DOTALL);
  private static final Pattern TIME =
      Pattern.compile(
          "(?<hour>\\d\\d?)(?::(?<minute>\\d\\d?)"
              + "(?::(?<second>\\d\\d?)(?:\\.(?<fraction>\\d*+))?(?<zone>\\D.*)?)?)?",
          Pattern.DOTALL);
  private static final Pattern TIME_ALONE = Pattern.compile("T(.*)|(\\d\\d?:.*)", Pattern.DOTALL);

  private record Clock(LocalTime time, ZoneId zone) {}

  private TimeParsers() {}

  static LocalDate date(String text) {
    LocalDate date = day(match(DATE, text));
    if (date.toEpochDay() != (int) date.toEpochDay()) {
      throw new DateTimeException(text);
    }
    return date;
  }

  /** A time with no date is on the present day. */
  static Instant instant(String text) {
    Matcher alone = TIME_ALONE.matcher(text);
    Clock clock;
    LocalDate day;
    if (alone.matches()) {
      clock = clock(alone.group(text.startsWith("T") ? 1 : 2));
      day = LocalDate.now(clock.zone());
    } else {
      Matcher parts = match(TIMESTAMP, text);
      clock = clock(parts.group("rest"));
      day = day(parts);
    }
    return Micros.toInstant(Micros.of(day.atTime(clock.time()).atZone(clock.zone()).toInstant()));
  }

  /** A zone in the text is checked and then ignored. */
  static LocalDateTime dateTime(String text) {
    Matcher parts = match(TIMESTAMP, text);
    return Micros.toDateTime(Micros.of(day(parts).atTime(clock(parts.group("rest")).time())));
  }

  static boolean hasZone(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    Matcher time = TIME.matcher(parts.matches() ? Objects.toString(parts.group("rest"), "") : "");
    return time.matches() && time.group("zone") != null;
  }

  /** Also takes offsets with a one-digit hour or minute, and three-letter names. */
  static ZoneId zone(String name) {
    String padded =
        name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
    return ZoneId.of(padded, ZoneId.SHORT_IDS);
  }

  private static LocalDate day(Matcher parts) {
    return LocalDate.of(
        number(parts, "year", 1), number(parts, "month", 1), number(parts, "day", 1));
  }

  private static Clock clock(@Nullable String text) {
    if (text == null) {
      return new Clock(LocalTime.MIDNIGHT, ZoneOffset.UTC);
    }
    Matcher parts = match(TIME, text);
    String fraction = Objects.toString(parts.group("fraction"), "") + "000000";
    String zone = parts.group("zone");
    return new Clock(
        LocalTime.of(
            number(parts, "hour", 0),
            number(parts, "minute", 0),
            number(parts, "second", 0),
            Integer.parseInt(fraction.substring(0, 6)) * 1000),
        zone == null ? ZoneOffset.UTC : zone(zone.trim()));
  }

  private static int number(Matcher parts, String group, int fallback) {
    String digits = parts.group(group);
    return digits == null ? fallback : Integer.parseInt(digits);
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher parts = pattern.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException(text);
    }
    return parts;
  }
}
