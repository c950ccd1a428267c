package dev.millrace.examples.tpch.bench.peer;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.year;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;

/** The shop example as a plain Spark and Delta program. */
final class HandWrittenShop {
  private HandWrittenShop() {}

  static void run(HandWritten job, Path data) {
    orders(job, data.resolve("orders"), job::store);
    customers(job, data);
    reports(job, data);
  }

  /** After the first build, takes each folder of new orders in turn, and prints its seconds. */
  static void follow(HandWritten job, Path data, Path batches) throws IOException {
    run(job, data);
    try (Stream<Path> folders = Files.list(batches)) {
      for (Path batch : folders.sorted().toList()) {
        long started = System.nanoTime();
        orders(job, batch, job::append);
        reports(job, data);
        System.out.println((System.nanoTime() - started) / 1e9);
      }
    }
  }

  private static void orders(HandWritten job, Path files, BiConsumer<Dataset<Row>, String> write) {
    Dataset<Row> raw = job.csv(files.toString()).withColumn("status", lower(col("status")));
    Dataset<Row> valid = raw.filter("quantity > 0 OR quantity IS NULL");
    if (!valid.groupBy("order_id").count().filter("count > 1 OR order_id IS NULL").isEmpty()) {
      throw new IllegalStateException("order_id is not a key");
    }
    write.accept(
        raw.filter("quantity <= 0").withColumn("failed_checks", expr("'positive_quantity'")),
        "rejects");
    write.accept(valid, "orders");
  }

  private static void customers(HandWritten job, Path data) {
    job.store(
        job.csv(
                data.resolve("customers").toString(),
                "customer_id LONG, name STRING, country STRING, postcode STRING, updated DATE")
            .withColumn(
                "age",
                row_number().over(Window.partitionBy("customer_id").orderBy(desc("updated"))))
            .filter("age = 1")
            .drop("age"),
        "customers");
  }

  private static void reports(HandWritten job, Path data) {
    Dataset<Row> orders = job.table("orders");
    Dataset<Row> customers = job.table("customers");
    Dataset<Row> paid =
        orders
            .filter("status = 'paid'")
            .join(
                job.csv(
                    data.resolve("products.csv").toString(),
                    "product_id LONG, product STRING, category STRING, price DECIMAL(8,2)"),
                "product_id")
            .withColumn("amount", col("price").multiply(col("quantity")).cast("decimal(12,2)"))
            .cache();
    job.store(
        paid.groupBy("ordered").agg(count("*").as("orders"), sum("amount").as("revenue")), "daily");
    job.store(
        paid.groupBy(year(col("ordered")).as("year"), month(col("ordered")).as("month"))
            .agg(countDistinct("customer_id").as("buyers"), sum("amount").as("revenue")),
        "monthly");
    job.store(
        paid.join(customers, "customer_id", "left")
            .groupBy("customer_id", "name", "country")
            .agg(
                count("*").as("orders"),
                sum("amount").as("total"),
                max("ordered").as("last_order")),
        "by_customer",
        "country");
    job.store(
        paid.groupBy("category", "product")
            .agg(sum("quantity").as("sold"), sum("amount").as("revenue"))
            .withColumn(
                "place", rank().over(Window.partitionBy("category").orderBy(desc("revenue"))))
            .filter("place <= 3"),
        "best_sellers");
    job.store(
        orders
            .groupBy("product_id")
            .pivot("status", List.<Object>of("paid", "cancelled", "refunded"))
            .count()
            .na()
            .fill(0),
        "outcomes");
    job.store(
        customers
            .join(paid.filter("contains(product, 'kettle')"), "customer_id", "left_anti")
            .select("customer_id", "name", "country"),
        "without_kettle");
    paid.unpersist();
  }
}
