package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.DIVISION_BY_ZERO;
import static dev.millrace.api.frame.DataException.Kind.INVALID_ARGUMENT;
import static dev.millrace.api.frame.Functions.addMonths;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.collectList;
import static dev.millrace.api.frame.Functions.concat;
import static dev.millrace.api.frame.Functions.exists;
import static dev.millrace.api.frame.Functions.filter;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.sequence;
import static dev.millrace.api.frame.Functions.size;
import static dev.millrace.api.frame.Functions.transform;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;

/** Functions over an array's elements, and sequences. */
final class ElementCases extends Topic {
  private static final Expr LIST = col("list");
  private static final Expr N = col("n");

  @Override
  void define() {
    over(
            "list: array<int>, n: int",
            of(of(3, null, 1), 1),
            of(of(), 2),
            of(null, 3),
            of(of(2, 0), null))
        .expect(
            transform(LIST, x -> x.plus(N)),
            "array<int>",
            of(4, null, 2),
            of(),
            null,
            of(null, null))
        .expect(transform(LIST, (x, i) -> i), "array<int>", of(0, 1, 2), of(), null, of(0, 1))
        .expect(
            transform(LIST, x -> size(filter(LIST, y -> y.le(x)))),
            "array<int>",
            of(2, 0, 1),
            of(),
            null,
            of(2, 1))
        .expect(filter(LIST, x -> x.gt(1)), "array<int>", of(3), of(), null, of(2))
        .expect(filter(LIST, (x, i) -> i.gt(0)), "array<int>", of(null, 1), of(), null, of(0))
        .expect(exists(LIST, x -> x.eq(1)), "boolean", true, false, null, false)
        .expect(exists(LIST, x -> x.eq(2)), "boolean", null, false, null, true)
        .expect(exists(LIST, x -> lit(6).divide(x).gt(1)), "boolean", true, false, null, true);
    over(
            "items: array<struct<id:int,tags:array<string>>>",
            of(of(of(1, of("a")), null, of(null, of()))),
            of(of()),
            of((Object) null))
        .expect(col("items").getField("id"), "array<int>", of(1, null, null), of(), null)
        .expect(col("items").getItem("ID"), "array<int>", of(1, null, null), of(), null)
        .expect(col("items.tags"), "array<array<string>>", of(of("a"), null, of()), of(), null);
    Frame numbers = table("k: string, n: int", of("a", 1), of("a", 2));
    gives(
        "a body over an aggregate",
        numbers
            .groupBy("k")
            .agg(transform(collectList(N), x -> concat(col("k"), x.plus(max(N)))).as("all")),
        "k: string, all: array<string>",
        of("a", of("a3", "a4")));
    fails(
        table("list: array<int>", of(of(1, 0))),
        transform(LIST, x -> lit(1).mod(x)),
        DIVISION_BY_ZERO,
        "(1 % x)");
    sequences();
  }

  private void sequences() {
    over("n: int", of(3), of(1), of(-1), of((Object) null))
        .expect(sequence(lit(1), N), "array<int>", of(1, 2, 3), of(1), of(1, 0, -1), null)
        .expect(sequence(N, 4L, 2), "array<long>", of(3), of(1, 3), of(-1, 1, 3), null);
    Expr from = col("a");
    Expr to = col("b");
    over(
            "a: date, b: date",
            of("2024-01-31", "2024-02-02"),
            of("2024-03-01", "2024-02-29"),
            of(null, null))
        .expect(
            sequence(from, to),
            "array<date>",
            of("2024-01-31", "2024-02-01", "2024-02-02"),
            of("2024-03-01", "2024-02-29"),
            null)
        .expect(
            sequence(from, addMonths(from, 2), 1, "month"),
            "array<date>",
            of("2024-01-31", "2024-02-29", "2024-03-31"),
            of("2024-03-01", "2024-04-01", "2024-05-01"),
            null)
        .expect(
            sequence(from, from.minus(8), -1, "week"),
            "array<date>",
            of("2024-01-31", "2024-01-24"),
            of("2024-03-01", "2024-02-23"),
            null);
    over("a: timestamp_ntz, b: timestamp_ntz", of("2024-01-31T23:00", "2024-02-01T02:30"))
        .expect(
            sequence(from, to, 2, "hour"),
            "array<timestamp_ntz>",
            of("2024-01-31T23:00", "2024-02-01T01:00"));
    Frame bad = table("n: int, big: long", of(3, Long.MAX_VALUE));
    fails(bad, sequence(N, 1, 1), INVALID_ARGUMENT);
    fails(bad, sequence(N, 4, 0), INVALID_ARGUMENT);
    fails(bad, sequence(col("big"), 0L, -1L), INVALID_ARGUMENT);
  }
}
