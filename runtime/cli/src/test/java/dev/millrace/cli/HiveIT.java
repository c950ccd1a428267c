package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A real Hive metastore, embedded, which the command and a plain Spark use in turn. */
@EnabledIfSystemProperty(
    named = "millrace.maven",
    matches = ".+",
    disabledReason = "needs -Dmillrace.maven=PATH_OF_MVN")
class HiveIT extends CommandTestBase {
  private static final String SETTINGS =
      """
      catalog: spark_catalog
      sources:
        visits: {table: web.visits}
        pages: {table: web.pages}
      engines:
        spark: {spark.sql.catalogImplementation: hive}
      """;

  @Test
  void otherSparkUsersFindDatasetsAndSourcesNameTheirTables(@TempDir Path temporary)
      throws Exception {
    work.write("millrace.yaml", SETTINGS)
        .write(
            "reports.sql",
            """
        CREATE MATERIALIZED VIEW reports.by_page (title STRING COMMENT 'The page', visits BIGINT) COMMENT 'Visits by page'
        AS SELECT title, count(*) AS visits FROM visits JOIN pages USING (page) GROUP BY title;
        """);
    assertThat(work.outcome(work.start("run")).exits(1).err())
        .contains("A Hive metastore needs org.apache.spark:spark-hive_2.13");

    try (Programs programs = new Programs(temporary)) {
      Path hive =
          programs.fetch(
              work.folder.resolve("hive"),
              Programs.dependency(
                  "org.apache.spark", "spark-hive_2.13", SparkBuildInfo.spark_version()));
      sql(
          programs,
          hive,
          "CREATE DATABASE web",
          "CREATE TABLE web.visits (page INT) PARTITIONED BY (day STRING) STORED AS TEXTFILE",
          "INSERT INTO web.visits PARTITION (day = 'monday') VALUES (1), (1), (2)",
          "CREATE TABLE web.pages USING delta AS VALUES (1, 'Home'), (2, 'Shop') AS pages (page, title)");

      work.write("millrace.yaml", SETTINGS + "classpath: [hive]\n");
      work.outcome(work.start("run", Programs.jvmFlags().toArray(String[]::new))).exits(0);

      assertThat(
              sql(
                  programs,
                  hive,
                  "SELECT * FROM reports.by_page",
                  "DESCRIBE TABLE EXTENDED reports.by_page"))
          .contains(
              "[Home,2]",
              "[Shop,1]",
              "[title,string,The page]",
              "[Comment,Visits by page,]",
              "[Type,EXTERNAL,]");
    }
  }

  private String sql(Programs programs, Path hive, String... statements) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(Programs.jvmFlags());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path")
                + File.pathSeparator
                + hive
                + File.separator
                + "*",
            OtherUser.class.getName()));
    command.addAll(List.of(statements));
    Process process =
        programs.start(work.folder, Map.of("SPARK_LOCAL_IP", Programs.LOOPBACK), command);
    programs.succeeds(process);
    return programs.log(process);
  }

  /** Prints the rows of statements, on a Spark that knows nothing of Millrace. */
  static final class OtherUser {
    private OtherUser() {}

    public static void main(String[] statements) {
      SparkSession spark =
          SparkSession.builder()
              .master("local[1]")
              .enableHiveSupport()
              .config("spark.ui.enabled", false)
              .config("spark.databricks.delta.snapshotPartitions", 1)
              .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
              .config(
                  "spark.sql.catalog.spark_catalog",
                  "org.apache.spark.sql.delta.catalog.DeltaCatalog")
              .getOrCreate();
      for (String statement : statements) {
        spark.sql(statement).collectAsList().forEach(System.out::println);
      }
      System.exit(0);
    }
  }
}
