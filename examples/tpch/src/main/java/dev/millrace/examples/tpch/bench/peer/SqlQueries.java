package dev.millrace.examples.tpch.bench.peer;

import dev.millrace.examples.tpch.Tpch;
import dev.millrace.examples.tpch.TpchData;
import dev.millrace.examples.tpch.bench.Digest;
import dev.millrace.examples.tpch.bench.Stopwatch;
import dev.millrace.runtime.export.Format;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/**
 * The TPC-H queries in their own SQL. Arguments: {@code duckdb} or {@code spark}, and the folder of
 * tables.
 */
public final class SqlQueries {
  private SqlQueries() {}

  private interface Database {
    List<? extends List<?>> run(String statement) throws SQLException;
  }

  public static void main(String[] arguments) throws Exception {
    Path tables = Path.of(arguments[1]);
    if (arguments[0].equals("spark")) {
      SparkSession spark = Sessions.plain();
      for (String table : TpchData.TABLES) {
        spark
            .read()
            .parquet(TpchData.file(tables, table, Format.PARQUET).toString())
            .createOrReplaceTempView(table);
      }
      measure(
          statement ->
              spark.sql(statement).collectAsList().stream()
                  .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
                  .toList());
      spark.stop();
      return;
    }
    try (DuckDb db = new DuckDb()) {
      for (String table : TpchData.TABLES) {
        db.execute(
            "CREATE VIEW "
                + table
                + " AS FROM "
                + DuckDb.quote(TpchData.file(tables, table, Format.PARQUET)));
      }
      measure(db::rows);
    }
  }

  private static void measure(Database database) throws Exception {
    for (int number = 1; number <= Tpch.QUERIES.size(); number++) {
      String sql = Tpch.text(Tpch.QUERIES.get(number - 1));
      Stopwatch.measure(Tpch.QUERIES.get(number - 1), () -> database.run(sql), Digest::of);
    }
  }
}
