package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.collectList;
import static dev.millrace.api.frame.Functions.collectSet;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.countIf;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.maxBy;
import static dev.millrace.api.frame.Functions.median;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.minBy;
import static dev.millrace.api.frame.Functions.percentile;
import static dev.millrace.api.frame.Functions.size;
import static dev.millrace.api.frame.Functions.stddev;
import static dev.millrace.api.frame.Functions.stddevPop;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.varPop;
import static dev.millrace.api.frame.Functions.variance;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Frame;
import java.util.List;

/** Grouping, aggregates and pivots. */
final class AggregateCases extends Topic {
  private static final Frame SALES =
      table(
          "k: string, n: int, price: decimal(10,2), x: double",
          of("a", 1, "0.10", 1),
          of("b", null, null, null),
          of("a", 3, "0.20", 2),
          of(null, 5, "1.00", 4),
          of("a", 3, null, 6));

  @Override
  void define() {
    gives(
        "counts, sums and extremes",
        SALES
            .groupBy("k")
            .agg(
                count(),
                count("n"),
                countDistinct("n"),
                sum("n"),
                sum("price"),
                min("n"),
                max("price")),
        "k: string, `count(1)`: long, `count(n)`: long, `count(DISTINCT n)`: long, `sum(n)`: long, `sum(price)`: decimal(20,2), `min(n)`: int, `max(price)`: decimal(10,2)",
        of("a", 3, 3, 2, 7, "0.30", 1, "0.20"),
        of("b", 1, 0, 0, null, null, null, null),
        of(null, 1, 1, 1, 5, 1, 5, 1));
    gives(
        "averages and spreads",
        SALES
            .groupBy("k")
            .agg(avg("n"), avg("price"), stddev("x"), stddevPop("x"), variance("x"), varPop("x"))
            .toDF("k", "a", "b", "c", "d", "e", "f"),
        "k: string, a: double, b: decimal(14,6), c: double, d: double, e: double, f: double",
        of("a", 7 / 3.0, "0.15", Math.sqrt(7), Math.sqrt(14 / 3.0), 7, 14 / 3.0),
        of("b", null, null, null, null, null, null),
        of(null, 5, 1, null, 0, null, 0));
    gives(
        "percentiles",
        SALES.agg(median("x").as("m"), percentile("n", 0.25).as("p")),
        "m: double, p: double",
        of(3, 2.5));
    gives(
        "minBy and maxBy break ties by value",
        SALES
            .groupBy("k")
            .agg(
                minBy("x", "n").as("low"),
                maxBy("x", "n").as("high"),
                maxBy("price", "x").as("last")),
        "k: string, low: double, high: double, last: decimal(10,2)",
        of("a", 1, 6, null),
        of("b", null, null, null),
        of(null, 4, 4, 1));
    gives(
        "collected values are sorted",
        SALES
            .groupBy("k")
            .agg(collectList(col("n").negate()).as("list"), collectSet("n").as("set")),
        "k: string, list: array<int>, set: array<int>",
        of("a", of(-3, -3, -1), of(1, 3)),
        of("b", of(), of()),
        of(null, of(-5), of(5)));
    gives(
        "expressions of keys and aggregates",
        SALES
            .groupBy(col("n").mod(3).as("rest"))
            .agg(
                col("n").mod(3).plus(countIf(col("x").gt(1))).as("mixed"),
                countDistinct("k", "x").as("pairs")),
        "rest: int, mixed: long, pairs: long",
        of(1, 1, 1),
        of(0, 2, 2),
        of(2, 3, 0),
        of(null, null, 0));
    edges();
    pivots();
  }

  private void edges() {
    Frame none = table("k: string, n: int");
    gives("grouping no rows gives no rows", none.groupBy("k").count(), "k: string, count: long");
    gives(
        "aggregating no rows gives one",
        none.agg(count().as("rows"), sum("n").as("total")),
        "rows: long, total: long",
        of(0, null));
    gives(
        "a constant key over no rows gives no rows",
        none.groupBy(lit(1).as("one")).count(),
        "one: int, count: long");
    gives(
        "a sum of longs is exact",
        table("n: long", of(9007199254740993L)).agg(sum("n")),
        "`sum(n)`: long",
        of(9007199254740993L));
    gives(
        "an average of decimals is rounded half up",
        table("n: decimal(3,2)", of("0.01"), of("0.01"), of("0.00")).agg(avg("n").as("mean")),
        "mean: decimal(7,6)",
        of("0.006667"));
    gives(
        "awkward keys are ordinary groups",
        table("GROUP: string", of("a~~~b"), of("NA"), of(""), of((Object) null), of(""))
            .groupBy("GROUP")
            .count(),
        "GROUP: string, count: long",
        of("a~~~b", 1),
        of("NA", 1),
        of("", 2),
        of(null, 1));
    gives(
        "texts with one hash code stay apart",
        table("t: string", of("Aa"), of("BB"), of("BB")).distinct(),
        "t: string",
        of("Aa"),
        of("BB"));
    Frame odd = table("x: double", of(-0.0), of(NAN), of(0.0), of(NAN), of(INFINITY));
    gives(
        "both zeros are one key, and all NaNs",
        odd.distinct(),
        "x: double",
        of(0.0),
        of(NAN),
        of(INFINITY));
    gives(
        "NaN is the greatest",
        odd.agg(max("x").as("top"), countDistinct("x").as("n"), size(collectSet("x")).as("m")),
        "top: double, n: long, m: int",
        of(NAN, 3, 3));
    fails(table("n: long", of(Long.MAX_VALUE), of(1)), sum("n"), DataException.Kind.OVERFLOW);
    fails(
        table("n: decimal(38,0)", of("9".repeat(38)), of(1)),
        sum("n"),
        DataException.Kind.OVERFLOW);
  }

  private void pivots() {
    gives(
        "pivot",
        SALES.groupBy("k").pivot("n", of(1, 3, null)).count(),
        "k: string, `1`: long, `3`: long, `null`: long",
        of("a", 1, 2, null),
        of("b", null, null, 1),
        of(null, null, null, null));
    gives(
        "pivot with several aggregates",
        SALES.groupBy().pivot("k", List.of("a", "z")).agg(sum("n").as("total"), max("x")),
        "a_total: long, `a_max(x)`: double, z_total: long, `z_max(x)`: double",
        of(7, 6, null, null));
    gives(
        "unpivot",
        table("id: int, jan: int, feb: long", of(1, 10, null))
            .unpivot(List.of("id"), List.of("jan", "feb"), "month", "sales"),
        "id: int, month: string, sales: long",
        of(1, "jan", 10),
        of(1, "feb", null));
  }
}
