package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.asc;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import java.util.List;

/** Filters, orders, limits, set operations and column names. */
final class RowCases extends Topic {
  private static final Expr X = col("x");

  @Override
  void define() {
    orders();
    sets();
    Frame gaps =
        table(
            "n: int, x: double, t: string", of(null, NAN, null), of(1, null, ""), of(2, 0.5, "a"));
    String columns = "n: int, x: double, t: string";
    gives("a filter keeps only true", gaps.where(col("n").ne(1)), columns, of(2, 0.5, "a"));
    gives(
        "fillNulls",
        gaps.fillNulls(0).fillNulls("?", "t"),
        columns,
        of(0, NAN, "?"),
        of(1, 0, ""),
        of(2, 0.5, "a"));
    gives(
        "na() takes NaN as missing",
        gaps.na().dropIfAll().na().fill(1.5),
        columns,
        of(1, 1.5, ""),
        of(2, 0.5, "a"));
    gives("dropNulls", gaps.dropNulls("x").select("x"), "x: double", of(NAN), of(0.5));

    Frame named =
        table(
            "`a.b`: int, `unit price`: int, `back``tick`: int, `sum(amount)`: int, `select`: int",
            of(1, 2, 3, 4, 5));
    gives(
        "any text is a name",
        named
            .groupBy("a.b", "back`tick")
            .agg(sum("unit price"), max("sum(amount)").as("\"'; --"), min("SELECT"))
            .orderBy("a.b"),
        "`a.b`: int, `back``tick`: int, `sum(unit price)`: long, `\"'; --`: int, `min(SELECT)`: int",
        of(1, 3, 2, 4, 5));
    Frame chain = table("x: int", of(0));
    for (int step = 0; step < 100; step++) {
      chain = chain.withColumn("x", X.plus(1));
    }
    gives("a long chain of steps", chain, "x: int", of(100));
  }

  private void orders() {
    Frame numbers = table("x: double", of(NAN), of(1), of((Object) null), of(INFINITY), of(-1));
    List<?> none = of((Object) null);
    givesInOrder(
        "ascending puts nulls first and NaN last",
        numbers.orderBy(X.ascNullsFirst()),
        "x: double",
        none,
        of(-1),
        of(1),
        of(INFINITY),
        of(NAN));
    givesInOrder(
        "descending puts nulls last",
        numbers.orderBy(X.descNullsLast()).offset(3),
        "x: double",
        of(-1),
        none);
    givesInOrder(
        "a page",
        numbers.orderBy(X.ascNullsLast()).offset(1).limit(2),
        "x: double",
        of(1),
        of(INFINITY));
    givesInOrder(
        "filters and new columns keep the order",
        numbers.orderBy(desc("x")).limit(4).filter(X.lt(NAN)).select(X.negate().as("x")),
        "x: double",
        of(-INFINITY),
        of(-1),
        of(1));
    givesInOrder("a limit of none", numbers.limit(0), "x: double");
    givesInOrder(
        "text sorts by code point",
        table(
                "t: string, n: int",
                of("😀", 1),
                of("a", 1),
                of("\uffff", 1),
                of("B", 1),
                of("a", 2),
                of("", 1))
            .orderBy(lit(2), asc("t"), desc("n")),
        "t: string, n: int",
        of("", 1),
        of("B", 1),
        of("a", 2),
        of("a", 1),
        of("\uffff", 1),
        of("😀", 1));
  }

  private void sets() {
    Frame left =
        table("n: int, t: string", of(1, "a"), of(null, "b"), of(1, "a"), of(2, "c"), of(1, "a"));
    Frame right = table("T: string, n: long", of("a", 1), of("b", null), of("a", 1));
    String columns = "n: long, t: string";
    gives(
        "union matches by name and widens",
        left.filter(col("n").eq(2)).union(right),
        columns,
        of(2, "c"),
        of(1, "a"),
        of(null, "b"),
        of(1, "a"));
    gives(
        "union can fill missing columns",
        table("n: int", of(1)).unionByName(table("t: string", of("a")), true),
        "n: int, t: string",
        of(1, null),
        of(null, "a"));
    gives("a frame unites with itself", left.union(left).agg(count().as("n")), "n: long", of(10));
    gives("intersect", left.intersect(right), columns, of(1, "a"), of(null, "b"));
    gives("except", left.except(right), columns, of(2, "c"));
    gives("intersectAll", left.intersectAll(right), columns, of(1, "a"), of(1, "a"), of(null, "b"));
    gives("exceptAll", left.exceptAll(right), columns, of(1, "a"), of(2, "c"));
  }
}
