package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.bench.peer.DuckDbOperations;
import dev.millrace.examples.tpch.bench.peer.SqlQueries;
import dev.millrace.examples.tpch.bench.peer.TablesawOperations;
import java.nio.file.Path;

/** The local engine beside other engines on one machine, each in a warm process of its own. */
final class LocalGroups {
  /** Plain Tablesaw needs this much for {@code lineitem} at scale 1. */
  private static final int OPERATIONS_HEAP = 10;

  private static final int QUERIES_HEAP = 4;

  private LocalGroups() {}

  static void operations(Bench bench) throws Exception {
    Path lineitem = bench.inputs().shuffledCsv("lineitem");
    Path orders = bench.inputs().shuffledCsv("orders");
    Measurements ours =
        bench.java(MillraceOperations.class, OPERATIONS_HEAP, lineitem, orders).measurements();
    Measurements pandas =
        bench.python("operations.py", "pandas", bench.runs(), lineitem, orders).measurements();
    compareOperations(bench, ours, "pandas", pandas, Goal.NO_SLOWER, Goal.faster(2));
    Measurements polars =
        bench.python("operations.py", "polars", bench.runs(), lineitem, orders).measurements();
    compareOperations(bench, ours, "Polars", polars, Goal.NONE, Goal.NONE);
    Measurements duckDb = bench.java(DuckDbOperations.class, 1, lineitem, orders).measurements();
    compareOperations(bench, ours, "DuckDB", duckDb, Goal.NONE, Goal.NONE);
    Measurements tablesaw =
        bench.java(TablesawOperations.class, OPERATIONS_HEAP, lineitem, orders).measurements();
    compareOperations(bench, ours, "plain Tablesaw", tablesaw, Goal.NONE, Goal.faster(20));
  }

  static void queries(Bench bench) throws Exception {
    Path tables = bench.inputs().tables();
    Measurements ours = bench.java(MillraceQueries.class, QUERIES_HEAP, tables).measurements();
    Measurements duckDb =
        bench.java(SqlQueries.class, QUERIES_HEAP, "duckdb", tables).measurements();
    ours.names()
        .forEach(
            query ->
                bench
                    .report()
                    .compare(
                        "TPC-H " + query, ours.get(query), "DuckDB", duckDb.get(query), Goal.NONE));
    bench
        .report()
        .compare("22 TPC-H queries", ours.total(), "DuckDB", duckDb.total(), Goal.within(2));
    Measurements spark = bench.java(SqlQueries.class, QUERIES_HEAP, "spark", tables).measurements();
    ours.names()
        .forEach(
            query ->
                bench.report().agree("TPC-H " + query, ours.get(query), "Spark", spark.get(query)));
    bench
        .report()
        .compare("22 TPC-H queries", ours.total(), "embedded Spark", spark.total(), Goal.faster(8));
  }

  private static void compareOperations(
      Bench bench, Measurements ours, String peer, Measurements theirs, Goal each, Goal mean) {
    ours.names()
        .forEach(
            name ->
                bench
                    .report()
                    .compare("Local: " + name, ours.get(name), peer, theirs.get(name), each));
    bench
        .report()
        .compare(
            "Local: six operations, geometric mean",
            ours.geometricMean(),
            peer,
            theirs.geometricMean(),
            mean);
  }
}
