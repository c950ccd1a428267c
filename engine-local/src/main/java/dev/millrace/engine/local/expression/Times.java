package dev.millrace.engine.local.expression;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Calendar arithmetic on single values. */
final class Times {
  private Times() {}

  /** A date's midnight, or a timestamp's fields in UTC. */
  static LocalDateTime dateTime(Object value) {
    if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }

  static int quarter(LocalDate date) {
    return (date.getMonthValue() + 2) / 3;
  }

  static int dayOfWeek(LocalDate date) {
    return date.getDayOfWeek().getValue() % 7 + 1;
  }

  static int weekOfYear(LocalDate date) {
    return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  static Object addDays(Object[] values) {
    return ((LocalDate) values[0]).plusDays((Integer) values[1]);
  }

  static Object addMonths(Object[] values) {
    return ((LocalDate) values[0]).plusMonths((Integer) values[1]);
  }

  static Object addMicros(Object[] values) {
    long micros = (Long) values[1];
    return ((Temporal) values[0]).plus(Duration.of(micros, ChronoUnit.MICROS));
  }

  static Object daysBetween(Object[] values) {
    return Math.toIntExact(ChronoUnit.DAYS.between((LocalDate) values[1], (LocalDate) values[0]));
  }

  static Object lastDay(Object[] values) {
    return ((LocalDate) values[0]).with(TemporalAdjusters.lastDayOfMonth());
  }

  static Object makeDate(Object[] values) {
    try {
      return LocalDate.of((Integer) values[0], (Integer) values[1], (Integer) values[2]);
    } catch (DateTimeException noSuchDay) {
      throw Rejection.invalid("there is no such day. Guard the call with when()");
    }
  }

  static RowFunction truncate(String unit) {
    UnaryOperator<LocalDateTime> truncation =
        switch (unit) {
          case "year" -> toDay(day -> day.withDayOfYear(1));
          case "quarter" -> toDay(day -> day.with(IsoFields.DAY_OF_QUARTER, 1));
          case "month" -> toDay(day -> day.withDayOfMonth(1));
          case "week" -> toDay(day -> day.with(DayOfWeek.MONDAY));
          case "day" -> toDay(day -> day);
          case "hour" -> time -> time.truncatedTo(ChronoUnit.HOURS);
          case "minute" -> time -> time.truncatedTo(ChronoUnit.MINUTES);
          case "second" -> time -> time.truncatedTo(ChronoUnit.SECONDS);
          default -> throw new IllegalArgumentException("Not a unit of time: " + unit);
        };
    return values -> {
      LocalDateTime result = truncation.apply(dateTime(values[0]));
      if (values[0] instanceof Instant) {
        return result.toInstant(ZoneOffset.UTC);
      }
      return values[0] instanceof LocalDate ? result.toLocalDate() : result;
    };
  }

  private static UnaryOperator<LocalDateTime> toDay(UnaryOperator<LocalDate> first) {
    return time -> first.apply(time.toLocalDate()).atStartOfDay();
  }

  static RowFunction fromUtc() {
    Function<Object, ZoneId> zones = zones();
    return values ->
        LocalDateTime.ofInstant((Instant) values[0], zones.apply(values[1]))
            .toInstant(ZoneOffset.UTC);
  }

  static RowFunction toUtc() {
    Function<Object, ZoneId> zones = zones();
    return values -> dateTime(values[0]).atZone(zones.apply(values[1])).toInstant();
  }

  /** Finds zones by name, reading each name once. */
  private static Function<Object, ZoneId> zones() {
    Map<String, ZoneId> known = new ConcurrentHashMap<>();
    return name -> {
      try {
        return known.computeIfAbsent((String) name, TimeParsers::zone);
      } catch (DateTimeException unknown) {
        throw Rejection.invalid(
            "that is not a time zone. Use a name such as Europe/Paris or an offset such as +02:00");
      }
    };
  }
}
