package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.addMonths;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.currentDate;
import static dev.millrace.api.frame.Functions.currentTimestamp;
import static dev.millrace.api.frame.Functions.dateAdd;
import static dev.millrace.api.frame.Functions.dateDiff;
import static dev.millrace.api.frame.Functions.dateFormat;
import static dev.millrace.api.frame.Functions.dateSub;
import static dev.millrace.api.frame.Functions.dateTrunc;
import static dev.millrace.api.frame.Functions.dayOfMonth;
import static dev.millrace.api.frame.Functions.dayOfWeek;
import static dev.millrace.api.frame.Functions.dayOfYear;
import static dev.millrace.api.frame.Functions.extract;
import static dev.millrace.api.frame.Functions.fromUtcTimestamp;
import static dev.millrace.api.frame.Functions.hour;
import static dev.millrace.api.frame.Functions.lastDay;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.makeDate;
import static dev.millrace.api.frame.Functions.minute;
import static dev.millrace.api.frame.Functions.month;
import static dev.millrace.api.frame.Functions.monthsBetween;
import static dev.millrace.api.frame.Functions.quarter;
import static dev.millrace.api.frame.Functions.second;
import static dev.millrace.api.frame.Functions.timestampAdd;
import static dev.millrace.api.frame.Functions.timestampDiff;
import static dev.millrace.api.frame.Functions.timestampMicros;
import static dev.millrace.api.frame.Functions.timestampMillis;
import static dev.millrace.api.frame.Functions.timestampSeconds;
import static dev.millrace.api.frame.Functions.toDate;
import static dev.millrace.api.frame.Functions.toTimestamp;
import static dev.millrace.api.frame.Functions.toUtcTimestamp;
import static dev.millrace.api.frame.Functions.trunc;
import static dev.millrace.api.frame.Functions.tryToDate;
import static dev.millrace.api.frame.Functions.tryToTimestamp;
import static dev.millrace.api.frame.Functions.unixMicros;
import static dev.millrace.api.frame.Functions.unixMillis;
import static dev.millrace.api.frame.Functions.unixTimestamp;
import static dev.millrace.api.frame.Functions.weekOfYear;
import static dev.millrace.api.frame.Functions.year;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import java.time.Instant;

/** Dates, times and zones. */
final class TimeCases extends Topic {
  private static final Expr DAY = col("day");
  private static final Expr AT = col("at");

  @Override
  void define() {
    over(
            "at: timestamp, zone: string",
            of("2021-01-03T12:00:05.25", "Europe/Paris"),
            of("1969-12-31T23:59:59.5", "-3:30"),
            of("2024-12-30T00:00", null))
        .expect(
            fromUtcTimestamp(col("at"), col("zone")),
            "timestamp",
            "2021-01-03T13:00:05.25",
            "1969-12-31T20:29:59.5",
            null)
        .expect(
            toUtcTimestamp(col("at"), col("zone")),
            "timestamp",
            "2021-01-03T11:00:05.25",
            "1970-01-01T03:29:59.5",
            null)
        .expect(extract("YEAR", col("at")), "int", 2021, 1969, 2024)
        .expect(extract("yearofweek", col("at")), "int", 2020, 1970, 2025)
        .expect(extract("dow_iso", col("at")), "int", 7, 3, 1)
        .expect(extract("second", col("at")), "decimal(8,6)", "5.25", "59.5", 0);
    fails(
        table("at: timestamp, zone: string", of("2024-01-01T00:00", "Mars")),
        fromUtcTimestamp(col("at"), col("zone")),
        DataException.Kind.INVALID_ARGUMENT);
    over("day: date", of("2024-01-31"), of("2021-01-03"), of("1582-10-10"), of((Object) null))
        .expect(year(DAY), "int", 2024, 2021, 1582, null)
        .expect(quarter(DAY), "int", 1, 1, 4, null)
        .expect(month(DAY), "int", 1, 1, 10, null)
        .expect(dayOfMonth(DAY), "int", 31, 3, 10, null)
        .expect(dayOfWeek(DAY), "int", 4, 1, 1, null)
        .expect(dayOfYear(DAY), "int", 31, 3, 283, null)
        .expect(weekOfYear(DAY), "int", 5, 53, 40, null)
        .expect(dateAdd(DAY, 30), "date", "2024-03-01", "2021-02-02", "1582-11-09", null)
        .expect(dateSub(DAY, 3), "date", "2024-01-28", "2020-12-31", "1582-10-07", null)
        .expect(DAY.plus(1), "date", "2024-02-01", "2021-01-04", "1582-10-11", null)
        .expect(addMonths(DAY, 1), "date", "2024-02-29", "2021-02-03", "1582-11-10", null)
        .expect(dateDiff(DAY, "2021-01-01"), "int", 1125, 2, -160060, null)
        .expect(
            monthsBetween(DAY, lit("2020-11-30")), "double", 38, 1.12903226, -5257.64516129, null)
        .expect(lastDay(DAY), "date", "2024-01-31", "2021-01-31", "1582-10-31", null)
        .expect(makeDate(year(DAY), 2, 28), "date", "2024-02-28", "2021-02-28", "1582-02-28", null)
        .expect(trunc(DAY, "quarter"), "date", "2024-01-01", "2021-01-01", "1582-10-01", null)
        .expect(trunc(DAY, "WEEK"), "date", "2024-01-29", "2020-12-28", "1582-10-04", null)
        .expect(currentDate().gt(DAY), "boolean", true, true, true, null);
    over(
            "at: timestamp, wall: timestamp_ntz",
            of("2024-03-31T01:30:45.123456", "2024-03-31T02:30"),
            of("1969-12-31T23:59:59.999999", "1969-12-31T23:00"),
            of(null, null))
        .expect(hour(AT), "int", 1, 23, null)
        .expect(minute(AT), "int", 30, 59, null)
        .expect(second(AT), "int", 45, 59, null)
        .expect(year(AT), "int", 2024, 1969, null)
        .expect(toDate(AT), "date", "2024-03-31", "1969-12-31", null)
        .expect(dateTrunc("hour", AT), "timestamp", "2024-03-31T01:00", "1969-12-31T23:00", null)
        .expect(dateTrunc("month", AT), "timestamp", "2024-03-01T00:00", "1969-12-01T00:00", null)
        .expect(
            timestampAdd("minute", 90, AT),
            "timestamp",
            "2024-03-31T03:00:45.123456",
            "1970-01-01T01:29:59.999999",
            null)
        .expect(
            timestampDiff("hour", AT, lit(Instant.parse("1970-01-01T02:00:00Z"))),
            "long",
            -475511,
            2,
            null)
        .expect(
            dateFormat(AT, "EEE d MMMM yyyy, h:mm a"),
            "string",
            "Sun 31 March 2024, 1:30 AM",
            "Wed 31 December 1969, 11:59 PM",
            null)
        .expect(unixTimestamp(AT), "long", 1711848645, -1, null)
        .expect(unixMillis(AT), "long", 1711848645123L, -1, null)
        .expect(unixMicros(AT), "long", 1711848645123456L, -1, null)
        .expect(
            timestampSeconds(unixTimestamp(AT)),
            "timestamp",
            "2024-03-31T01:30:45",
            "1969-12-31T23:59:59",
            null)
        .expect(
            timestampMillis(unixMillis(AT)),
            "timestamp",
            "2024-03-31T01:30:45.123",
            "1969-12-31T23:59:59.999",
            null)
        .expect(timestampMicros(unixMicros(AT)).eq(AT), "boolean", true, true, null)
        .expect(
            fromUtcTimestamp(AT, "Europe/Paris"),
            "timestamp",
            "2024-03-31T03:30:45.123456",
            "1970-01-01T00:59:59.999999",
            null)
        .expect(
            toUtcTimestamp(AT, "+05:30"),
            "timestamp",
            "2024-03-30T20:00:45.123456",
            "1969-12-31T18:29:59.999999",
            null)
        .expect(currentTimestamp().gt(AT), "boolean", true, true, null)
        .expect(hour(col("wall")), "int", 2, 23, null)
        .expect(
            timestampAdd("day", 1, col("wall")),
            "timestamp_ntz",
            "2024-04-01T02:30",
            "1970-01-01T23:00",
            null)
        .expect(
            toUtcTimestamp(col("wall"), "Europe/Paris"),
            "timestamp",
            "2024-03-31T01:30",
            "1969-12-31T22:00",
            null);
    over(
            "text: string, iso: string",
            of("07 Mar 2021 18:05", "2021-03-07 18:05:00"),
            of(null, null))
        .expect(
            toTimestamp(col("text"), "dd MMM yyyy HH:mm"), "timestamp", "2021-03-07T18:05", null)
        .expect(toDate(col("text"), "dd MMM yyyy HH:mm"), "date", "2021-03-07", null)
        .expect(tryToTimestamp(col("iso"), "dd MMM yyyy HH:mm"), "timestamp", null, null)
        .expect(tryToDate(col("text"), "dd MMM yyyy HH:mm"), "date", "2021-03-07", null)
        .expect(toTimestamp(col("iso")), "timestamp", "2021-03-07T18:05", null);
    Frame bad = table("text: string, n: int", of("30/02/2024", 13));
    fails(bad, toTimestamp(col("text"), "dd/MM/yyyy"), DataException.Kind.INVALID_CAST);
    fails(bad, makeDate(lit(2024), col("n"), 1), DataException.Kind.INVALID_ARGUMENT);
  }
}
