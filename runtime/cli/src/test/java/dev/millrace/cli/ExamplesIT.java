package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class ExamplesIT extends CommandTestBase {
  private static final List<String> HEAVY =
      List.of(
          "org.apache.spark.",
          "scala.",
          "org.apache.hadoop.",
          "org.apache.parquet.",
          "io.delta.",
          "com.fasterxml.jackson.databind.");

  @Test
  void theShopStoresTheRowsThatALocalPreviewShows() throws Exception {
    work.copyExample("shop");
    Outcome first = work.millrace("run shop --json").exits(0);
    Path loaded = work.cache.resolve("loaded.txt");
    work.outcome(
            work.start(
                "preview shop --engine local --warehouse unused --export out --format jsonl",
                "-Xlog:class+load:file=" + loaded + ":none"))
        .exits(0);

    assertThat(first.each("status").values()).hasSize(8).containsOnly("succeeded");
    assertThat(first.err()).contains("[totals] The sales totals are up to date");
    assertThat(work.folder.resolve("shop/warehouse/sales/by_customer/country=NA")).isDirectory();
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.startsWith("dev.millrace.engine.local."))
        .noneMatch(line -> HEAVY.stream().anyMatch(line::startsWith));
    List<String> datasets = first.json().findValuesAsText("dataset");
    assertThat(datasets).contains("sales/daily", "sales/monthly", "customers/current");
    try (SparkSession spark = plainSpark()) {
      for (String dataset : datasets) {
        List<String> stored =
            spark
                .read()
                .format("delta")
                .load(work.folder.resolve("shop/warehouse/" + dataset).toString())
                .toJSON()
                .collectAsList();
        assertThat(parse(stored))
            .as(dataset)
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(
                parse(Files.readAllLines(work.folder.resolve("out/" + dataset + ".jsonl"))));
      }
    }

    assertThat(work.millrace("run shop --json").exits(0).each("status").values())
        .containsOnly("current");

    work.write(
        "shop/data/orders/2024-04.csv",
        "order_id,ordered,customer_id,product_id,quantity,status\n2001,2024-04-02,3,101,1,paid\n");
    JsonNode added =
        work.millrace("run shop --select orders --json").exits(0).json().at("/transforms/0");
    assertThat(added.get("incremental").asBoolean()).isTrue();
    assertThat(added.at("/outputs/0").toString())
        .isEqualTo("{\"dataset\":\"sales/orders\",\"version\":1,\"rows\":1}");
  }

  @Test
  void theNativeSamplesRunAsSingleFiles() throws IOException {
    work.copyExample("shop").copyExample("native");

    assertThat(work.millrace("run native/NativeSpark.java").exits(0).out())
        .contains("busiest: 3 rows", "orders/cube v0");
    assertThat(work.millrace("run native/NativeTablesaw.java").exits(0).out())
        .contains("crossTable", "refunded");
  }

  private static SparkSession plainSpark() {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
        .config(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .config("spark.databricks.delta.snapshotPartitions", 1)
        .config("spark.sql.jsonGenerator.ignoreNullFields", false)
        .getOrCreate();
  }

  private static List<JsonNode> parse(List<String> lines) throws IOException {
    return new ObjectMapper()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(String.join("\n", lines))
        .readAll();
  }
}
