package dev.millrace.examples.tpch.bench.peer;

import static tech.tablesaw.aggregate.AggregateFunctions.mean;
import static tech.tablesaw.aggregate.AggregateFunctions.sum;

import dev.millrace.examples.tpch.bench.Digest;
import dev.millrace.examples.tpch.bench.MillraceOperations;
import dev.millrace.examples.tpch.bench.Stopwatch;
import java.util.concurrent.Callable;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/** The six operations in plain Tablesaw. Arguments: lineitem.csv and orders.csv. */
public final class TablesawOperations {
  private TablesawOperations() {}

  public static void main(String[] arguments) throws Exception {
    Table lineitem =
        measure("read CSV", () -> Table.read().csv(arguments[0]))
            .retainColumns(MillraceOperations.COLUMNS.toArray(String[]::new));
    Table orders =
        Table.read().csv(arguments[1]).retainColumns("o_orderkey", "o_custkey", "o_totalprice");
    measure(
        "filter",
        () ->
            lineitem.where(
                lineitem
                    .numberColumn("l_quantity")
                    .isLessThan(24)
                    .and(lineitem.stringColumn("l_returnflag").isEqualTo("N"))));
    measure("group, few keys", () -> group(lineitem, "l_returnflag", "l_linestatus"));
    measure("group, many keys", () -> group(lineitem, "l_partkey"));
    Stopwatch.measure(
        "sort",
        () -> lineitem.sortAscendingOn("l_extendedprice"),
        sorted ->
            numbers(sorted)
                .plus(
                    numbers(
                        sorted
                            .first(MillraceOperations.FIRST_ROWS)
                            .selectColumns("l_extendedprice"))));
    measure(
        "join",
        () -> lineitem.joinOn("l_orderkey").with(orders).rightJoinColumns("o_orderkey").join());
  }

  /** Tablesaw applies every function to every column, so two of the four results are dropped. */
  private static Table group(Table lineitem, String... keys) {
    return lineitem
        .summarize("l_quantity", "l_extendedprice", sum, mean)
        .by(keys)
        .removeColumns("Mean [l_quantity]", "Sum [l_extendedprice]");
  }

  private static Table measure(String name, Callable<Table> work) throws Exception {
    return Stopwatch.measure(name, work, TablesawOperations::numbers);
  }

  private static Digest numbers(Table table) {
    return new Digest(
        table.rowCount(), table.numericColumns().stream().map(NumericColumn::sum).toList());
  }
}
