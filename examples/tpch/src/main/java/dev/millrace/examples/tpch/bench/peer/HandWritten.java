package dev.millrace.examples.tpch.bench.peer;

import static org.apache.spark.sql.functions.col;

import dev.millrace.examples.tpch.bench.pipeline.Chain;
import dev.millrace.examples.tpch.bench.pipeline.FanOut;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The stored pipelines as plain Spark and Delta programs. Arguments: the program, its input and the
 * warehouse.
 */
public final class HandWritten {
  private static final Map<String, String> TUNED =
      Map.of(
          "spark.sql.shuffle.partitions", "2",
          "spark.databricks.delta.snapshotPartitions", "1",
          "spark.sql.artifact.isolation.enabled", "false");

  private static final String LINEITEM =
      """
      l_orderkey LONG, l_partkey LONG, l_suppkey LONG, l_linenumber LONG, l_quantity DOUBLE,
      l_extendedprice DOUBLE, l_discount DOUBLE, l_tax DOUBLE, l_returnflag STRING, l_linestatus STRING,
      l_shipdate DATE, l_commitdate DATE, l_receiptdate DATE, l_shipinstruct STRING, l_shipmode STRING,
      l_comment STRING""";

  private final SparkSession spark;
  private final Path warehouse;

  private HandWritten(SparkSession spark, Path warehouse) {
    this.spark = spark;
    this.warehouse = warehouse;
  }

  public static void main(String[] arguments) throws IOException {
    SparkSession spark = Sessions.withDelta(arguments[0].equals("tuned-chain") ? TUNED : Map.of());
    HandWritten program = new HandWritten(spark, Path.of(arguments[2]));
    switch (arguments[0]) {
      case "chain", "tuned-chain" -> program.chain(arguments[1]);
      case "fanout" -> program.fanOut(arguments[1]);
      case "load" -> program.load(arguments[1]);
      case "shop" -> HandWrittenShop.run(program, Path.of(arguments[1]));
      case "warm-shop" ->
          HandWrittenShop.follow(program, Path.of(arguments[1]), Path.of(arguments[3]));
      default -> throw new IllegalArgumentException("No program " + arguments[0]);
    }
    spark.stop();
  }

  Dataset<Row> csv(String path) {
    return spark.read().option("header", true).option("inferSchema", true).csv(path);
  }

  Dataset<Row> csv(String path, String schema) {
    return spark.read().option("header", true).schema(schema).csv(path);
  }

  Dataset<Row> table(String name) {
    return spark.read().format("delta").load(warehouse.resolve(name).toString());
  }

  void store(Dataset<Row> rows, String name, String... partitionBy) {
    rows.write()
        .format("delta")
        .mode("overwrite")
        .partitionBy(partitionBy)
        .save(warehouse.resolve(name).toString());
  }

  void append(Dataset<Row> rows, String name) {
    rows.write().format("delta").mode("append").save(warehouse.resolve(name).toString());
  }

  private void chain(String input) {
    for (int step = 1; step <= Chain.STEPS; step++) {
      Dataset<Row> before = step == 1 ? csv(input) : table("step" + (step - 1));
      store(before.withColumn("times" + step, col("amount").multiply(step)), "step" + step);
    }
  }

  private void fanOut(String input) {
    Dataset<Row> rows = csv(input);
    for (int part = 0; part < FanOut.PARTS; part++) {
      store(
          rows.filter(col("id").mod(FanOut.PARTS).equalTo(part))
              .withColumn("gross", col("amount").multiply(1.2)),
          "part" + part);
    }
  }

  private void load(String input) {
    store(csv(input, LINEITEM), "lineitem", "l_shipmode");
  }
}
