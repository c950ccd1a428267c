package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.bench.peer.DuckDbOperations;
import dev.millrace.examples.tpch.bench.peer.TablesawOperations;
import java.nio.file.Path;

/** Six operations on the local engine and in its peers, each in a warm process of its own. */
final class OperationsGroup {
  /** Plain Tablesaw needs this much for {@code lineitem} at scale 1. */
  private static final int HEAP = 10;

  private static final String READ = "read CSV";

  private OperationsGroup() {}

  static void run(Harness harness) throws Exception {
    Path lineitem = harness.inputs().shuffledCsv("lineitem");
    Path orders = harness.inputs().shuffledCsv("orders");
    Measurements ours =
        harness.java(MillraceOperations.class, HEAP, lineitem, orders).measurements();
    Measurements pandas =
        harness.python("operations.py", "pandas", harness.runs(), lineitem, orders).measurements();
    compareOperations(harness, ours, "pandas", pandas, Goal.NO_SLOWER, Goal.faster(2));
    Measurements polars =
        harness.python("operations.py", "polars", harness.runs(), lineitem, orders).measurements();
    compareOperations(harness, ours, "Polars", polars, Goal.NONE, Goal.faster(1.5));
    Measurements duckDb = harness.java(DuckDbOperations.class, 1, lineitem, orders).measurements();
    compareOperations(harness, ours, "DuckDB", duckDb, Goal.NONE, Goal.NONE);
    boolean polarsLeads = polars.get(READ).seconds() < duckDb.get(READ).seconds();
    harness
        .report()
        .compare(
            "Local: " + READ,
            ours.get(READ),
            polarsLeads ? "Polars, the faster peer" : "DuckDB, the faster peer",
            (polarsLeads ? polars : duckDb).get(READ),
            Goal.within(1.3));
    Measurements tablesaw =
        harness.java(TablesawOperations.class, HEAP, lineitem, orders).measurements();
    compareOperations(harness, ours, "plain Tablesaw", tablesaw, Goal.NONE, Goal.faster(20));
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
