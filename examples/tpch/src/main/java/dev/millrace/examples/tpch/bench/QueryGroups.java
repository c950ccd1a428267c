package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.bench.peer.SqlQueries;
import java.nio.file.Path;

/** The 22 TPC-H queries from Parquet, each contender in a warm process of its own. */
final class QueryGroups {
  private static final String ALL = "22 TPC-H queries";
  private static final int HEAP = 4;
  private static final int SMALL_HEAP = 1;
  private static final int LARGE_HEAP = 8;

  private QueryGroups() {}

  static void local(Harness harness) throws Exception {
    compare(
        harness,
        ", local",
        ours(harness, "local", HEAP),
        "DuckDB",
        theirs(harness, "duckdb"),
        Goal.NONE,
        Goal.faster(1.25));
  }

  static void onSpark(Harness harness) throws Exception {
    compare(
        harness,
        " on Spark",
        ours(harness, "spark", HEAP),
        "plain Spark SQL",
        theirs(harness, "spark"),
        Goal.NO_SLOWER,
        Goal.faster(2));
  }

  static void onCluster(Harness harness) throws Exception {
    Path tables = harness.inputs().tables();
    compare(
        harness,
        " on two executors",
        harness.javaWithCluster(MillraceQueries.class, HEAP, tables, "spark").measurements(),
        "plain Spark SQL",
        harness.javaWithCluster(SqlQueries.class, HEAP, "spark", tables).measurements(),
        Goal.NO_SLOWER,
        Goal.faster(2));
  }

  static void spilling(Harness harness) throws Exception {
    compare(
        harness,
        " in a heap of " + SMALL_HEAP + " GB",
        ours(harness, "local", SMALL_HEAP),
        LARGE_HEAP + " GB",
        ours(harness, "local", LARGE_HEAP),
        Goal.NONE,
        Goal.within(3));
  }

  private static Measurements ours(Harness harness, String engine, int heap) throws Exception {
    return harness
        .java(MillraceQueries.class, heap, harness.inputs().tables(), engine)
        .measurements();
  }

  private static Measurements theirs(Harness harness, String peer) throws Exception {
    return harness.java(SqlQueries.class, HEAP, peer, harness.inputs().tables()).measurements();
  }

  private static void compare(
      Harness harness,
      String how,
      Measurements ours,
      String peer,
      Measurements theirs,
      Goal each,
      Goal total) {
    ours.names()
        .forEach(
            query ->
                harness
                    .report()
                    .compare(
                        "TPC-H " + query + how, ours.get(query), peer, theirs.get(query), each));
    harness.report().compare(ALL + how, ours.total(), peer, theirs.total(), total);
  }
}
