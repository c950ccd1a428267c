package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.DataException.Kind.DIVISION_BY_ZERO;
import static dev.millrace.api.frame.Functions.boolAnd;
import static dev.millrace.api.frame.Functions.boolOr;
import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.corr;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.grouping;
import static dev.millrace.api.frame.Functions.groupingId;
import static dev.millrace.api.frame.Functions.listagg;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.mode;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;

/** Aggregates of booleans, text and pairs, and rollups. */
final class SummaryCases extends Topic {
  private static final Expr N = col("n");
  private static final Frame ROWS =
      table(
          "k: string, n: int, x: double",
          of("a", 3, 1),
          of("b", null, null),
          of("a", 10, 2),
          of(null, 5, 4),
          of("a", 3, null),
          of("a", 10, 6));

  @Override
  void define() {
    gives(
        "boolAnd and boolOr",
        ROWS.groupBy("k").agg(boolAnd(N.gt(3)).as("all"), boolOr(N.gt(3)).as("any")),
        "k: string, all: boolean, any: boolean",
        of("a", false, true),
        of("b", null, null),
        of(null, true, true));
    gives(
        "mode takes the least of a tie",
        ROWS.groupBy("k").agg(mode("n")),
        "k: string, `mode(n)`: int",
        of("a", 3),
        of("b", null),
        of(null, 5));
    gives(
        "mode counts both zeros as one value, and all NaNs",
        table(
                "k: int, x: double",
                of(1, -1),
                of(1, -0.0),
                of(1, 0.0),
                of(2, NAN),
                of(2, 1),
                of(2, NAN))
            .groupBy("k")
            .agg(mode("x")),
        "k: int, `mode(x)`: double",
        of(1, 0.0),
        of(2, NAN));
    gives(
        "listagg",
        ROWS.groupBy("k")
            .agg(
                listagg("n", "-").as("text"),
                listagg(N, "", col("x").descNullsFirst()).as("ordered")),
        "k: string, text: string, ordered: string",
        of("a", "10-10-3-3", "310103"),
        of("b", null, null),
        of(null, "5", "5"));
    WindowSpec lastTwo = Window.orderBy("n").rowsBetween(-1, 0);
    gives(
        "listagg and mode over a window",
        table("n: int", of(1), of(2), of(3))
            .select(
                listagg(N, ",", N.desc()).over(lastTwo).as("text"), mode(N).over(lastTwo).as("n")),
        "text: string, n: int",
        of("1", 1),
        of("2,1", 1),
        of("3,2", 2));
    gives(
        "corr",
        ROWS.groupBy("k").agg(corr("n", "x").as("r")),
        "k: string, r: double",
        of("a", 2 / Math.sqrt(28 / 3.0)),
        of("b", null),
        of(null, null));
    fails(
        table(
            "x: double, y: double",
            of(0.1, 1),
            of(0.1, 2),
            of(0.1, 3),
            of(0.1, 4),
            of(0.1, 5),
            of(0.1, 6)),
        corr("x", "y"),
        DIVISION_BY_ZERO);
    rollups();
  }

  private void rollups() {
    Frame sales = table("k: string, n: int", of("a", 1), of("a", 2), of(null, 2));
    gives(
        "rollup tells a total from a null key",
        sales
            .rollup("k", "n")
            .agg(sum("n").as("total"), grouping("k").as("all"), groupingId().as("id")),
        "k: string, n: int, total: long, all: byte, id: long",
        of("a", 1, 1, 0, 0),
        of("a", 2, 2, 0, 0),
        of(null, 2, 2, 0, 0),
        of("a", null, 3, 0, 1),
        of(null, null, 2, 0, 1),
        of(null, null, 5, 1, 3));
    gives(
        "cube",
        sales
            .dropNulls()
            .cube(col("k"), N.gt(0).as("positive"))
            .agg(count().as("rows"), coalesce(col("k"), lit("all")).as("label")),
        "k: string, positive: boolean, rows: long, label: string",
        of("a", true, 2, "a"),
        of("a", null, 2, "a"),
        of(null, true, 2, "all"),
        of(null, null, 2, "all"));
    gives(
        "a rollup of no rows has none",
        table("k: string").rollup("k").count(),
        "k: string, count: long");
  }
}
