package dev.millrace.examples.tpch.bench;

import dev.millrace.api.DatasetName;
import dev.millrace.examples.tpch.bench.peer.Sessions;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.sink.SinkSpec;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** A stored dataset into a new PostgreSQL table, each contender in a warm JVM of its own. */
public final class SinkGroup {
  private static final String TABLE = "millrace_benchmark";
  private static final int HEAP = 4;

  private SinkGroup() {}

  static void run(Harness harness) throws Exception {
    String url = harness.postgres();
    if (url == null) {
      System.err.println("The group 'sink' is left out, as it needs --postgres URL");
      return;
    }
    Path warehouse = harness.newFolder();
    Path rows = harness.inputs().narrow();
    harness.java(SinkGroup.class, HEAP, "store", url, warehouse, rows);
    Measurement spark =
        harness.java(SinkGroup.class, HEAP, "spark", url, warehouse).measurements().get("spark");
    Measurements ours =
        harness.java(SinkGroup.class, HEAP, "millrace", url, warehouse).measurements();
    String work =
        String.format(Locale.ROOT, "%,d rows into PostgreSQL", harness.inputs().largeRows());
    harness.report().compare(work, ours.get("plain"), "Spark's JDBC writer", spark, Goal.faster(2));
    harness
        .report()
        .compare(
            work + ", with a primary key",
            ours.get("keyed"),
            "Spark's JDBC writer, with none",
            spark,
            Goal.NONE);
  }

  /** Arguments: what to do, the database's URL, the warehouse and, to store, the file of rows. */
  public static void main(String[] arguments) throws Exception {
    String url = arguments[1];
    String warehouse = arguments[2];
    switch (arguments[0]) {
      case "store" -> {
        try (Millrace millrace = Millrace.builder().warehouse(warehouse).build()) {
          millrace
              .datasets()
              .replace(
                  millrace.sources().open("rows", SourceSpec.of(arguments[3])).all(),
                  new DatasetName("rows"));
        }
      }
      case "spark" -> {
        SparkSession spark = Sessions.plain();
        measure(
            "spark",
            url,
            () ->
                spark
                    .read()
                    .parquet(warehouse + "/rows")
                    .write()
                    .mode(SaveMode.Overwrite)
                    .jdbc(url, TABLE, new Properties()));
      }
      default -> {
        SinkSpec sink = SinkSpec.table("rows", url, TABLE);
        deliver("plain", warehouse, sink);
        deliver("keyed", warehouse, sink.with("keys", "id"));
      }
    }
    System.exit(0);
  }

  private static void deliver(String name, String warehouse, SinkSpec sink) throws Exception {
    try (Millrace millrace = Millrace.builder().warehouse(warehouse).sink("out", sink).build()) {
      measure(name, sink.address(), () -> Runs.requireSuccess(millrace.run(RunOptions.ALL)));
    }
  }

  private static void measure(String name, String url, Runnable write) throws Exception {
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      Stopwatch.measure(
          name,
          () -> {
            sql.execute("DROP TABLE IF EXISTS " + TABLE);
            write.run();
            return sql;
          },
          SinkGroup::digest);
      sql.execute("DROP TABLE " + TABLE);
    }
  }

  private static Digest digest(Statement sql) throws SQLException {
    try (ResultSet sums =
        sql.executeQuery(
            "SELECT count(*), sum(id), sum(customer), sum(skewed), sum(amount),"
                + " sum(day - DATE '1970-01-01'), sum(hashtext(code)) FROM "
                + TABLE)) {
      sums.next();
      List<Double> values = new ArrayList<>();
      for (int column = 2; column <= sums.getMetaData().getColumnCount(); column++) {
        values.add(sums.getDouble(column));
      }
      return new Digest(sums.getLong(1), values);
    }
  }
}
