package dev.millrace.engine.spark.session;

import dev.millrace.engine.spark.storage.ConditionalLogStore;
import dev.millrace.engine.spark.storage.DiskFileSystem;
import dev.millrace.engine.spark.storage.DiskLogStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.spark.util.Utils;

/** The settings of a Spark that Millrace starts. Any that the user gives take their place. */
final class StartSettings {
  static final String MASTER = "spark.master";
  static final String CATALOG = "spark.sql.catalogImplementation";
  static final String CATALOG_FOLDER = "spark.sql.warehouse.dir";
  static final String LOOPBACK = "127.0.0.1";

  /** Settings to which the user's values are added. */
  static final Set<String> LISTS = Set.of("spark.sql.extensions", "spark.plugins");

  static final Map<String, String> ANYWHERE =
      Map.of(
          "spark.app.name",
          "Millrace",
          "spark.delta.logStore.s3a.impl",
          ConditionalLogStore.class.getName(),
          "spark.delta.logStore.s3.impl",
          ConditionalLogStore.class.getName(),
          "spark.sql.extensions",
          "io.delta.sql.DeltaSparkSessionExtension",
          "spark.sql.catalog.spark_catalog",
          "org.apache.spark.sql.delta.catalog.DeltaCatalog");

  private StartSettings() {}

  static Map<String, String> embedded() {
    Map<String, String> settings = new HashMap<>();
    settings.put(MASTER, "local[*]");
    settings.put("spark.driver.host", LOOPBACK);
    settings.put("spark.driver.bindAddress", LOOPBACK);
    settings.put("spark.ui.enabled", "false");
    settings.put("spark.ui.showConsoleProgress", "false");
    settings.put("spark.plugins", UserClassesPlugin.class.getName());
    settings.put("spark.serializer", UserClassesSerializer.class.getName());
    // A task that runs out of heap fails its job, instead of ending this process.
    settings.put("spark.executor.killOnFatalError.depth", "0");
    // The catalog lasts as long as the process, and so does its folder.
    settings.put(
        CATALOG_FOLDER,
        Utils.createTempDir(System.getProperty("java.io.tmpdir"), "millrace")
            .toPath()
            .resolve("catalog")
            .toString());

    // Adaptive execution fits the number of partitions to each shuffle's real size. What would
    // make Spark's 200 slow for small data is the shuffle writer that opens a file for each.
    settings.put("spark.shuffle.sort.bypassMergeThreshold", "8");
    settings.put(
        "spark.databricks.delta.snapshotPartitions",
        Integer.toString(Runtime.getRuntime().availableProcessors()));

    // These pools start a thread for each task until they are full, at 1,024.
    settings.put("spark.sql.resultQueryStage.maxThreadThreshold", "64");
    settings.put("spark.sql.shuffleExchange.maxThreadThreshold", "64");
    // Nobody sees a query's description without the UI.
    settings.put("spark.sql.ui.explainMode", "simple");
    settings.put("spark.sql.ui.retainedExecutions", "10");
    settings.put("spark.ui.retainedJobs", "100");
    settings.put("spark.ui.retainedStages", "100");

    settings.put("spark.hadoop.fs.file.impl", DiskFileSystem.class.getName());
    settings.put("spark.hadoop.fs.file.impl.disable.cache", "true");
    settings.put("spark.delta.logStore.file.impl", DiskLogStore.class.getName());
    return settings;
  }
}
