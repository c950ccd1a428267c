package dev.millrace.examples.tpch.bench;

import dev.millrace.api.frame.Frame;
import dev.millrace.examples.tpch.bench.peer.DuckDb;
import dev.millrace.sql.Sql;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The TPC-DS queries on the local engine and in DuckDB. The engine is tuned on those with odd
 * numbers, so the others are reported apart.
 */
public final class TpcdsGroup {
  private static final int HEAP = 4;
  private static final String PEER = "DuckDB";

  private TpcdsGroup() {}

  static void run(Harness harness) throws Exception {
    Path tables = harness.inputs().tpcds();
    Measurements ours =
        harness.java(TpcdsGroup.class, HEAP, "millrace", tables, Settings.ROOT).measurements();
    Measurements theirs =
        harness.java(TpcdsGroup.class, HEAP, PEER, tables, Settings.ROOT).measurements();
    ours.names()
        .forEach(
            query ->
                harness
                    .report()
                    .compare(
                        "TPC-DS " + query,
                        ours.get(query),
                        PEER,
                        theirs.get(query),
                        Goal.within(5)));
    for (boolean tuned : List.of(true, false)) {
      Predicate<String> half =
          query -> Integer.parseInt(query.replaceAll("\\D", "")) % 2 == (tuned ? 1 : 0);
      harness
          .report()
          .compare(
              "TPC-DS, the " + (tuned ? "odd" : "even") + " queries, geometric mean",
              ours.only(half).geometricMean(),
              PEER,
              theirs.only(half).geometricMean(),
              Goal.NO_SLOWER);
    }
  }

  /** Arguments: the contender, the folder of tables and the repository. */
  public static void main(String[] arguments) throws Exception {
    Path tables = Path.of(arguments[1]);
    Map<String, String> queries = queries(Path.of(arguments[2], "examples/tpch/target/tpcds"));
    if (arguments[0].equals(PEER)) {
      inDuckDb(tables, queries);
      return;
    }
    try (LocalFrames local = new LocalFrames()) {
      for (Map.Entry<String, String> query : queries.entrySet()) {
        Stopwatch.measure(
            query.getKey(),
            () -> local.compute(Sql.query(query.getValue(), open(local, tables, query.getValue()))),
            rows -> Digest.of(rows.read()));
      }
    }
  }

  /** Each run reads the footers again, as DuckDB does. */
  private static Map<String, Frame> open(LocalFrames local, Path tables, String query) {
    Set<String> words = Set.copyOf(List.of(query.toLowerCase(Locale.ROOT).split("\\W+", -1)));
    return TpcdsTables.ALL.stream()
        .filter(table -> words.contains(table.getName()))
        .collect(
            Collectors.toMap(Table::getName, table -> local.open(TpcdsTables.file(tables, table))));
  }

  private static void inDuckDb(Path tables, Map<String, String> queries) throws Exception {
    try (DuckDb db = new DuckDb()) {
      db.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'");
      for (Table table : TpcdsTables.ALL) {
        db.execute(
            "CREATE VIEW "
                + table.getName()
                + " AS FROM "
                + DuckDb.quote(TpcdsTables.file(tables, table)));
      }
      for (Map.Entry<String, String> query : queries.entrySet()) {
        // DuckDB's concat passes over nulls.
        String sql =
            query
                .getValue()
                .replace(
                    "concat(c_last_name, ', ', c_first_name)",
                    "c_last_name || ', ' || c_first_name")
                .replace('`', '"')
                .replaceAll("\\b(at|returns)\\b", "\"$1\"");
        Stopwatch.measure(query.getKey(), () -> db.rows(sql), Digest::of);
      }
    }
  }

  private static Map<String, String> queries(Path folder) throws IOException {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= 99; number++) {
      for (String name : List.of("q" + number, "q" + number + "a", "q" + number + "b")) {
        if (Files.exists(folder.resolve(name + ".sql"))) {
          queries.put(name, Files.readString(folder.resolve(name + ".sql")));
        }
      }
    }
    return queries;
  }
}
