package dev.millrace.api.frame;

import static dev.millrace.api.typing.TimeUnits.micros;

import dev.millrace.api.plan.ScalarFunction;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Functions of dates and times, all in UTC. Import them through {@link Functions}. */
public abstract sealed class TimeFunctions extends TextFunctions permits SummaryFunctions {
  TimeFunctions() {}

  /** When the transform's input was opened; the same in every row. */
  public static Expr currentTimestamp() {
    return Node.shorthand("current_timestamp", Node.of(Operation.Plain.NOW));
  }

  /** Today in UTC. */
  public static Expr currentDate() {
    return Node.shorthand("current_date", currentTimestamp().cast(Type.DATE));
  }

  public static Expr year(Expr date) {
    return Node.call(ScalarFunction.YEAR, date);
  }

  public static Expr quarter(Expr date) {
    return Node.call(ScalarFunction.QUARTER, date);
  }

  public static Expr month(Expr date) {
    return Node.call(ScalarFunction.MONTH, date);
  }

  public static Expr dayOfMonth(Expr date) {
    return Node.call(ScalarFunction.DAY_OF_MONTH, date);
  }

  /** Sunday is 1. */
  public static Expr dayOfWeek(Expr date) {
    return Node.call(ScalarFunction.DAY_OF_WEEK, date);
  }

  public static Expr dayOfYear(Expr date) {
    return Node.call(ScalarFunction.DAY_OF_YEAR, date);
  }

  /** The ISO week. */
  public static Expr weekOfYear(Expr date) {
    return Node.call(ScalarFunction.WEEK_OF_YEAR, date);
  }

  public static Expr hour(Expr timestamp) {
    return Node.call(ScalarFunction.HOUR, timestamp);
  }

  public static Expr minute(Expr timestamp) {
    return Node.call(ScalarFunction.MINUTE, timestamp);
  }

  public static Expr second(Expr timestamp) {
    return Node.call(ScalarFunction.SECOND, timestamp);
  }

  public static Expr dateAdd(Expr date, Object days) {
    return Node.call(ScalarFunction.DATE_ADD, date, days);
  }

  public static Expr dateSub(Expr date, Object days) {
    return Node.shorthand("date_sub", dateAdd(date, lit(days).negate()), date, days);
  }

  /** A day past the month's end becomes its last day. */
  public static Expr addMonths(Expr date, Object months) {
    return Node.call(ScalarFunction.ADD_MONTHS, date, months);
  }

  /** Days from start to end. */
  public static Expr dateDiff(Expr end, Object start) {
    return Node.call(ScalarFunction.DATE_DIFF, end, start);
  }

  /** Whole between the same days or the last days of two months. Otherwise a month has 31 days. */
  public static Expr monthsBetween(Expr end, Expr start) {
    Expr months = year(end).minus(year(start)).multiply(12).plus(month(end)).minus(month(start));
    Expr aligned =
        dayOfMonth(end)
            .eq(dayOfMonth(start))
            .or(toDate(end).eq(lastDay(end)).and(toDate(start).eq(lastDay(start))));
    Expr rest = secondOfMonth(end).minus(secondOfMonth(start)).divide(TimeUnit.DAYS.toSeconds(31));
    return Node.shorthand(
        "months_between", when(aligned, months).otherwise(round(months.plus(rest), 8)), end, start);
  }

  public static Expr lastDay(Expr date) {
    return Node.call(ScalarFunction.LAST_DAY, date);
  }

  public static Expr makeDate(Expr year, Object month, Object day) {
    return Node.call(ScalarFunction.MAKE_DATE, year, month, day);
  }

  /** The first date of the year, quarter, month or week, which starts on Monday. */
  public static Expr trunc(Expr date, String unit) {
    return Node.shorthand(
        "trunc", Node.call(ScalarFunction.TRUNC, date.cast(Type.DATE), unit), date, unit);
  }

  /** The first instant of the year, quarter, month, week, day, hour, minute or second. */
  public static Expr dateTrunc(String unit, Expr timestamp) {
    return Node.shorthand(
        "date_trunc",
        Node.call(ScalarFunction.TRUNC, timestamp.cast(Type.TIMESTAMP), unit),
        unit,
        timestamp);
  }

  /** Adds weeks, days, hours, minutes, seconds, milliseconds or microseconds. */
  public static Expr timestampAdd(String unit, Object amount, Expr timestamp) {
    return Node.shorthand(
        "timestampadd",
        Node.call(ScalarFunction.TIMESTAMP_ADD, timestamp, lit(amount).multiply(micros(unit))),
        unit,
        amount,
        timestamp);
  }

  /** Whole units from start to end, with the units of {@link #timestampAdd}. */
  public static Expr timestampDiff(String unit, Expr start, Expr end) {
    return Node.shorthand(
        "timestampdiff",
        quotient(unixMicros(end).minus(unixMicros(start)), micros(unit)).cast(Type.LONG),
        unit,
        start,
        end);
  }

  /** Text in a pattern such as {@code yyyy-MM-dd HH:mm}, in UTC and English. */
  public static Expr dateFormat(Expr timestamp, String pattern) {
    return Node.call(ScalarFunction.DATE_FORMAT, timestamp, pattern);
  }

  public static Expr toDate(Expr value) {
    return Node.shorthand("to_date", value.cast(Type.DATE), value);
  }

  public static Expr toDate(Expr text, String pattern) {
    return Node.shorthand("to_date", toTimestamp(text, pattern).cast(Type.DATE), text, pattern);
  }

  public static Expr toTimestamp(Expr value) {
    return Node.shorthand("to_timestamp", value.cast(Type.TIMESTAMP), value);
  }

  /** Text that does not fit the pattern is an error. With no zone, it is in UTC. */
  public static Expr toTimestamp(Expr text, String pattern) {
    return Node.call(ScalarFunction.TO_TIMESTAMP, text, pattern);
  }

  /** Null where {@link #toTimestamp(Expr, String)} would fail. */
  public static Expr tryToTimestamp(Expr text, String pattern) {
    return Node.call(ScalarFunction.TRY_TO_TIMESTAMP, text, pattern);
  }

  public static Expr tryToDate(Expr text, String pattern) {
    return Node.shorthand(
        "try_to_date", tryToTimestamp(text, pattern).cast(Type.DATE), text, pattern);
  }

  /** Seconds since 1970. */
  public static Expr unixTimestamp(Expr timestamp) {
    return Node.shorthand(
        "unix_timestamp", timestamp.cast(Type.TIMESTAMP).cast(Type.LONG), timestamp);
  }

  public static Expr unixMillis(Expr timestamp) {
    return Node.shorthand(
        "unix_millis", floor(quotient(unixMicros(timestamp), 1000)).cast(Type.LONG), timestamp);
  }

  public static Expr unixMicros(Expr timestamp) {
    return Node.call(ScalarFunction.UNIX_MICROS, timestamp);
  }

  public static Expr timestampSeconds(Expr seconds) {
    return Node.shorthand(
        "timestamp_seconds", timestampMicros(seconds.multiply(micros("second"))), seconds);
  }

  public static Expr timestampMillis(Expr millis) {
    return Node.shorthand(
        "timestamp_millis", timestampMicros(millis.multiply(micros("millisecond"))), millis);
  }

  public static Expr timestampMicros(Expr micros) {
    return Node.call(ScalarFunction.TIMESTAMP_MICROS, micros);
  }

  /** Shifts an instant so that its fields show that zone's clock. */
  public static Expr fromUtcTimestamp(Expr timestamp, String zone) {
    return Node.call(ScalarFunction.FROM_UTC_TIMESTAMP, timestamp, zone);
  }

  /** The instant at which that zone's clock showed these fields. */
  public static Expr toUtcTimestamp(Expr timestamp, String zone) {
    return Node.call(ScalarFunction.TO_UTC_TIMESTAMP, timestamp, zone);
  }

  /** With each row's own zone. An unknown zone is an error. */
  public static Expr fromUtcTimestamp(Expr timestamp, Expr zone) {
    return Node.call(ScalarFunction.FROM_UTC_BY_COLUMN, timestamp, zone);
  }

  public static Expr toUtcTimestamp(Expr timestamp, Expr zone) {
    return Node.call(ScalarFunction.TO_UTC_BY_COLUMN, timestamp, zone);
  }

  /**
   * A field by its SQL name, such as {@code year} or {@code doy}. A {@code second} has its
   * fraction.
   */
  public static Expr extract(String field, Expr moment) {
    Expr isoDay = dayOfWeek(moment).plus(5).mod(7).plus(1);
    Expr meaning =
        switch (field.toLowerCase(Locale.ROOT)) {
          case "year", "y", "years", "yr", "yrs" -> year(moment);
          case "yearofweek" -> year(dateAdd(moment, lit(4).minus(isoDay)));
          case "quarter", "qtr" -> quarter(moment);
          case "month", "mon", "mons", "months" -> month(moment);
          case "week", "w", "weeks" -> weekOfYear(moment);
          case "day", "d", "days" -> dayOfMonth(moment);
          case "dayofweek", "dow" -> dayOfWeek(moment);
          case "dayofweek_iso", "dow_iso" -> isoDay;
          case "doy" -> dayOfYear(moment);
          case "hour", "h", "hours", "hr", "hrs" -> hour(moment);
          case "minute", "m", "min", "mins", "minutes" -> minute(moment);
          case "second", "s", "sec", "seconds", "secs" ->
              quotient(pmod(unixMicros(moment), micros("minute")), micros("second"))
                  .cast(Type.decimal(8, 6));
          default ->
              throw new SchemaException(
                  "'"
                      + field
                      + "' is not a field of a date; use year, yearofweek, quarter, month, week, day, dow, dow_iso, doy, hour, minute or second");
        };
    return Node.shorthand("extract", meaning, field, moment);
  }

  private static Expr secondOfMonth(Expr moment) {
    return unixTimestamp(moment).minus(unixTimestamp(trunc(moment, "month")));
  }

  private static Expr quotient(Expr dividend, long divisor) {
    return dividend.cast(Type.decimal(19, 0)).divide(divisor);
  }
}
