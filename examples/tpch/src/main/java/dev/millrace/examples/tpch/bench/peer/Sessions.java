package dev.millrace.examples.tpch.bench.peer;

import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Embedded Spark as a user would start it: default settings, less the web UI and the chatty log.
 */
public final class Sessions {
  private Sessions() {}

  public static SparkSession plain() {
    return start(SparkSession.builder());
  }

  static SparkSession withDelta(Map<String, String> settings) {
    SparkSession.Builder builder =
        SparkSession.builder()
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog");
    settings.forEach(builder::config);
    return start(builder);
  }

  private static SparkSession start(SparkSession.Builder builder) {
    return builder
        .master(System.getProperty("spark.master", "local[*]"))
        .config("spark.ui.enabled", false)
        .config("spark.log.level", "WARN")
        .config("spark.sql.datetime.java8API.enabled", true)
        .getOrCreate();
  }
}
