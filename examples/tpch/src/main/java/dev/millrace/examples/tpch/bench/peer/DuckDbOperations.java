package dev.millrace.examples.tpch.bench.peer;

import dev.millrace.examples.tpch.bench.Digest;
import dev.millrace.examples.tpch.bench.MillraceOperations;
import dev.millrace.examples.tpch.bench.Stopwatch;
import java.nio.file.Path;

/** The six operations in DuckDB. Arguments: lineitem.csv and orders.csv. */
public final class DuckDbOperations {
  private DuckDbOperations() {}

  public static void main(String[] arguments) throws Exception {
    try (DuckDb db = new DuckDb()) {
      Stopwatch.measure(
          "read CSV",
          () -> db.keep("whole", "FROM " + DuckDb.quote(Path.of(arguments[0]))),
          db::numbers);
      db.keep(
          "lineitem", "SELECT " + String.join(", ", MillraceOperations.COLUMNS) + " FROM whole");
      db.keep(
          "orders",
          "SELECT o_orderkey, o_custkey, o_totalprice FROM " + DuckDb.quote(Path.of(arguments[1])));
      db.execute("DROP TABLE whole");
      measure(db, "filter", "FROM lineitem WHERE l_quantity < 24 AND l_returnflag = 'N'");
      measure(
          db,
          "group, few keys",
          "SELECT l_returnflag, l_linestatus, sum(l_quantity), avg(l_extendedprice) FROM lineitem GROUP BY ALL");
      measure(
          db,
          "group, many keys",
          "SELECT l_partkey, sum(l_quantity), avg(l_extendedprice) FROM lineitem GROUP BY ALL");
      Stopwatch.measure(
          "sort",
          () -> db.keep("result", "FROM lineitem ORDER BY l_extendedprice"),
          sorted ->
              db.numbers(sorted)
                  .plus(
                      Digest.of(
                          db.rows(
                              "SELECT l_extendedprice FROM result LIMIT "
                                  + MillraceOperations.FIRST_ROWS))));
      measure(
          db,
          "join",
          "SELECT * EXCLUDE (o_orderkey) FROM lineitem JOIN orders ON l_orderkey = o_orderkey");
    }
  }

  private static void measure(DuckDb db, String name, String query) throws Exception {
    Stopwatch.measure(name, () -> db.keep("result", query), db::numbers);
  }
}
