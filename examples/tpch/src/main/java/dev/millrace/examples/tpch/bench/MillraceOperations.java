package dev.millrace.examples.tpch.bench;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.frame.Frame;
import java.nio.file.Path;
import java.util.List;

/** The six operations on the local engine. Arguments: lineitem.csv and orders.csv. */
public final class MillraceOperations {
  /** What every contender keeps of {@code lineitem} once it is read. */
  public static final List<String> COLUMNS =
      List.of(
          "l_orderkey",
          "l_partkey",
          "l_quantity",
          "l_extendedprice",
          "l_returnflag",
          "l_linestatus",
          "l_shipdate");

  /** How many sorted rows show that the order is right. */
  public static final int FIRST_ROWS = 1000;

  private MillraceOperations() {}

  public static void main(String[] arguments) throws Exception {
    try (LocalFrames local = new LocalFrames()) {
      Frame lineitem =
          local.frame(
              local.compute(
                  local
                      .frame(
                          Stopwatch.measure(
                              "read CSV",
                              () -> local.compute(local.open(Path.of(arguments[0]))),
                              LocalFrames::numbers))
                      .select(COLUMNS)));
      Frame orders =
          local.frame(
              local.compute(
                  local
                      .open(Path.of(arguments[1]))
                      .select("o_orderkey", "o_custkey", "o_totalprice")));
      measure(
          local,
          "filter",
          lineitem.filter(col("l_quantity").lt(24).and(col("l_returnflag").eq("N"))));
      measure(
          local,
          "group, few keys",
          lineitem
              .groupBy("l_returnflag", "l_linestatus")
              .agg(sum("l_quantity"), avg("l_extendedprice")));
      measure(
          local,
          "group, many keys",
          lineitem.groupBy("l_partkey").agg(sum("l_quantity"), avg("l_extendedprice")));
      Stopwatch.measure(
          "sort",
          () -> local.compute(lineitem.orderBy("l_extendedprice")),
          sorted ->
              LocalFrames.numbers(sorted)
                  .plus(
                      LocalFrames.numbers(
                          local.compute(
                              local.frame(sorted).select("l_extendedprice").limit(FIRST_ROWS)))));
      measure(
          local,
          "join",
          lineitem.join(orders, col("l_orderkey").eq(col("o_orderkey"))).drop("o_orderkey"));
    }
  }

  private static void measure(LocalFrames local, String name, Frame frame) throws Exception {
    Stopwatch.measure(name, () -> local.compute(frame), LocalFrames::numbers);
  }
}
