package dev.millrace.examples.tpch.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.examples.tpch.Tpch;
import dev.millrace.examples.tpch.TpchData;
import dev.millrace.examples.tpch.bench.Digest;
import dev.millrace.examples.tpch.bench.Stopwatch;
import dev.millrace.runtime.export.Format;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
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
      String sql = sql(number);
      Stopwatch.measure(Tpch.QUERIES.get(number - 1), () -> database.run(sql), Digest::of);
    }
  }

  /**
   * The text that comes with the generator, as one statement and with literals that both peers
   * read.
   */
  private static String sql(int number) throws IOException {
    try (InputStream in =
        requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
      return new String(in.readAllBytes(), UTF_8)
          .replaceAll("decimal '([0-9.]+)'", "$1")
          .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1")
          .replaceAll("CREATE OR REPLACE VIEW (\\w+) AS([^;]+);", "WITH $1 AS ($2)");
    }
  }
}
