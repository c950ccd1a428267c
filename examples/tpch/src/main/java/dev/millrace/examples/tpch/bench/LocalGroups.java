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

  static void operations(Harness harness) throws Exception {
    Path lineitem = harness.inputs().shuffledCsv("lineitem");
    Path orders = harness.inputs().shuffledCsv("orders");
    Measurements ours =
        harness.java(MillraceOperations.class, OPERATIONS_HEAP, lineitem, orders).measurements();
    Measurements pandas =
        harness.python("operations.py", "pandas", harness.runs(), lineitem, orders).measurements();
    compareOperations(harness, ours, "pandas", pandas, Goal.NO_SLOWER, Goal.faster(2));
    Measurements polars =
        harness.python("operations.py", "polars", harness.runs(), lineitem, orders).measurements();
    compareOperations(harness, ours, "Polars", polars, Goal.NONE, Goal.NONE);
    Measurements duckDb = harness.java(DuckDbOperations.class, 1, lineitem, orders).measurements();
    compareOperations(harness, ours, "DuckDB", duckDb, Goal.NONE, Goal.NONE);
    Measurements tablesaw =
        harness.java(TablesawOperations.class, OPERATIONS_HEAP, lineitem, orders).measurements();
    compareOperations(harness, ours, "plain Tablesaw", tablesaw, Goal.NONE, Goal.faster(20));
  }

  static void queries(Harness harness) throws Exception {
    Path tables = harness.inputs().tables();
    Measurements ours = harness.java(MillraceQueries.class, QUERIES_HEAP, tables).measurements();
    Measurements duckDb =
        harness.java(SqlQueries.class, QUERIES_HEAP, "duckdb", tables).measurements();
    ours.names()
        .forEach(
            query ->
                harness
                    .report()
                    .compare(
                        "TPC-H " + query, ours.get(query), "DuckDB", duckDb.get(query), Goal.NONE));
    harness
        .report()
        .compare("22 TPC-H queries", ours.total(), "DuckDB", duckDb.total(), Goal.within(2));
    Measurements spark =
        harness.java(SqlQueries.class, QUERIES_HEAP, "spark", tables).measurements();
    ours.names()
        .forEach(
            query ->
                harness
                    .report()
                    .agree("TPC-H " + query, ours.get(query), "Spark", spark.get(query)));
    harness
        .report()
        .compare("22 TPC-H queries", ours.total(), "embedded Spark", spark.total(), Goal.faster(8));
  }

  private static void compareOperations(
      Harness harness, Measurements ours, String peer, Measurements theirs, Goal each, Goal mean) {
    ours.names()
        .forEach(
            name ->
                harness
                    .report()
                    .compare("Local: " + name, ours.get(name), peer, theirs.get(name), each));
    harness
        .report()
        .compare(
            "Local: six operations, geometric mean",
            ours.geometricMean(),
            peer,
            theirs.geometricMean(),
            mean);
  }
}
