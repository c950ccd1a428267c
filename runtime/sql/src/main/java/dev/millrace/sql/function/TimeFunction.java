package dev.millrace.sql.function;

import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Type;

/** Functions of dates and times. */
enum TimeFunction implements SqlFunction {
  DATE_SUB,
  MONTHS_BETWEEN,
  WEEKDAY,
  DAYNAME,
  MONTHNAME,
  TRUNC,
  DATE_TRUNC,
  TIMESTAMPADD,
  TIMESTAMPDIFF,
  TO_DATE,
  TRY_TO_DATE,
  TO_TIMESTAMP,
  TRY_TO_TIMESTAMP,
  TO_TIMESTAMP_NTZ,
  UNIX_TIMESTAMP,
  TO_UNIX_TIMESTAMP,
  UNIX_SECONDS,
  UNIX_MILLIS,
  FROM_UNIXTIME,
  TIMESTAMP_SECONDS,
  TIMESTAMP_MILLIS,
  EXTRACT,
  DATE_PART,
  DATEPART,
  FROM_UTC_TIMESTAMP,
  TO_UTC_TIMESTAMP;

  /** More than any month's days, so that a month and a day pack into one number. */
  private static final int MONTH_PLACE = 32;

  @Override
  public Expr apply(Call call) {
    boolean patterned = call.size() > 1;
    return switch (this) {
      case EXTRACT, DATE_PART, DATEPART -> Functions.extract(call.text(0), call.get(1));
      case FROM_UTC_TIMESTAMP ->
          call.isText(1)
              ? Functions.fromUtcTimestamp(call.get(0), call.text(1))
              : Functions.fromUtcTimestamp(call.get(0), call.get(1));
      case TO_UTC_TIMESTAMP ->
          call.isText(1)
              ? Functions.toUtcTimestamp(call.get(0), call.text(1))
              : Functions.toUtcTimestamp(call.get(0), call.get(1));
      case DATE_SUB -> Functions.dateSub(call.get(0), call.get(1).cast(Type.INT));
      case MONTHS_BETWEEN -> Functions.monthsBetween(call.get(0), call.get(1));
      case WEEKDAY -> Functions.dayOfWeek(call.get(0)).plus(5).mod(7);
      case DAYNAME -> Functions.dateFormat(call.get(0), "EEE");
      case MONTHNAME -> Functions.dateFormat(call.get(0), "MMM");
      case TRUNC -> Functions.trunc(call.get(0), call.text(1));
      case DATE_TRUNC -> Functions.dateTrunc(call.text(0), call.get(1));
      case TIMESTAMPADD -> Interval.of(call.text(0), call.get(1)).addedToTimestamp(call.get(2));
      case TIMESTAMPDIFF -> difference(call.text(0), call.get(1), call.get(2));
      case TO_DATE ->
          patterned ? Functions.toDate(call.get(0), call.text(1)) : Functions.toDate(call.get(0));
      case TRY_TO_DATE ->
          patterned
              ? Functions.tryToDate(call.get(0), call.text(1))
              : call.get(0).tryCast(Type.DATE);
      case TO_TIMESTAMP -> timestamp(call);
      case TRY_TO_TIMESTAMP ->
          patterned
              ? Functions.tryToTimestamp(call.get(0), call.text(1))
              : call.get(0).tryCast(Type.TIMESTAMP);
      case TO_TIMESTAMP_NTZ -> call.get(0).cast(Type.TIMESTAMP_NTZ);
      case UNIX_TIMESTAMP, TO_UNIX_TIMESTAMP -> Functions.unixTimestamp(timestamp(call));
      case UNIX_SECONDS -> Functions.unixTimestamp(call.get(0));
      case UNIX_MILLIS -> Functions.unixMillis(call.get(0));
      case FROM_UNIXTIME ->
          Functions.dateFormat(
              Functions.timestampSeconds(call.get(0).cast(Type.LONG)),
              patterned ? call.text(1) : "yyyy-MM-dd HH:mm:ss");
      case TIMESTAMP_SECONDS -> Functions.timestampSeconds(call.get(0));
      case TIMESTAMP_MILLIS -> Functions.timestampMillis(call.get(0));
    };
  }

  private static Expr timestamp(Call call) {
    return call.size() > 1
        ? Functions.toTimestamp(call.get(0), call.text(1))
        : Functions.toTimestamp(call.get(0));
  }

  /** Whole units. A last day that has not reached the start's time of day does not count. */
  private static Expr difference(String unit, Expr from, Expr to) {
    int months = Interval.monthsIn(unit);
    if (months == 0) {
      return Functions.timestampDiff(unit, from, to);
    }
    Expr start = Functions.toDate(from);
    Expr end = Functions.toDate(to);
    Expr lastWhole =
        when(end.gt(start).and(timeOfDay(to).lt(timeOfDay(from))), end.minus(1))
            .when(end.lt(start).and(timeOfDay(to).gt(timeOfDay(from))), end.plus(1))
            .otherwise(end);
    return NumberFunction.quotient(
        packed(lastWhole).minus(packed(start)), lit(MONTH_PLACE * months));
  }

  private static Expr timeOfDay(Expr moment) {
    return Functions.unixMicros(moment).minus(Functions.unixMicros(Functions.toDate(moment)));
  }

  private static Expr packed(Expr date) {
    return Functions.year(date)
        .multiply(12)
        .plus(Functions.month(date))
        .multiply(MONTH_PLACE)
        .plus(Functions.dayOfMonth(date));
  }
}
