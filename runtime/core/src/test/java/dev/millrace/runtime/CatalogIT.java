package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.source.SourceSpec;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the catalog follows the warehouse, in a session that the caller gives. */
class CatalogIT extends ProjectTestBase {
  private SparkSession spark;

  @BeforeEach
  void open() {
    project = TestProject.onDelta(folder);
    // A JVM has one Spark, which the other tests use too.
    spark =
        project
            .millrace
            .engine(project.millrace.engines().find("spark").orElseThrow())
            .resource(SparkSession.class)
            .orElseThrow();
    project.write("raw/1.csv", "id,city", "1,Oslo");
  }

  private void reopen(UnaryOperator<Millrace.Builder> more, Object... transforms) {
    project.close();
    project =
        TestProject.onDelta(
                folder, builder -> more.apply(builder.resource(spark).catalog("spark_catalog")))
            .with(transforms);
  }

  private static TransformBuilder copy(String alias, String description) {
    return TransformDefinition.builder("copy")
        .description(description)
        .input("raw")
        .output(alias)
        .incremental()
        .compute(arguments -> arguments.frame("raw"));
  }

  private List<String> sql(String text) {
    return spark.newSession().sql(text).collectAsList().stream()
        .map(row -> row.mkString("|"))
        .toList();
  }

  @Test
  void entriesFollowDescriptionsAndRenames() {
    reopen(builder -> builder.branch("trial"), copy("Shop/eu/Orders", "Every order"));
    project.run();
    assertThat(sql("SHOW DATABASES")).doesNotContain("shop");

    String text = "It's ${spark.app.name} \\ `all`";
    reopen(
        UnaryOperator.identity(),
        copy("Shop/eu/Orders", text).describeColumn("Shop/eu/Orders", "CITY", "Where to"));
    assertThat(project.run().transform("copy").outputs().get(0).version())
        .isEqualTo(project.table("Shop/eu/Orders").version());
    assertThat(sql("SELECT * FROM shop.eu_orders")).containsExactly("1|Oslo");
    assertThat(sql("DESCRIBE EXTENDED shop.eu_orders"))
        .contains("city|string|Where to", "Comment|" + text + "|");

    reopen(
        UnaryOperator.identity(),
        copy("Shop/eu/Orders", "Newer").describeColumn("Shop/eu/Orders", "city", "Town"));
    assertThat(project.run().transform("copy").status()).isEqualTo(Status.CURRENT);
    assertThat(sql("DESCRIBE EXTENDED shop.eu_orders"))
        .contains("city|string|Town", "Comment|Newer|");
    long described = project.table("Shop/eu/Orders").version();
    project.write("raw/2.csv", "id,city", "2,Rome");
    assertThat(project.run().transform("copy").incremental()).isTrue();
    assertThat(project.table("Shop/eu/Orders").version()).isEqualTo(described + 1);

    project.millrace.datasets().deleteBranch("trial");
    project
        .millrace
        .datasets()
        .rename(new DatasetName("Shop/eu/Orders"), new DatasetName("Shop/all"));
    project.with(copy("Shop/all", "Newer")).run();
    assertThat(project.events).noneMatch(RunEvent.Notice.class::isInstance);
    assertThat(sql("SHOW TABLES IN shop")).containsExactly("shop|all|false");
    assertThat(project.rows("Shop/all")).containsExactly("1|Oslo", "2|Rome");
  }

  @Test
  void anotherTableOfTheNameIsLeftAloneAndCanBeASource() {
    sql("CREATE DATABASE theirs");
    sql("CREATE TABLE theirs.orders USING parquet AS SELECT 7 AS id");
    reopen(
        builder -> builder.source("raw", SourceSpec.inCatalog("theirs.orders")),
        TransformDefinition.builder("copy")
            .input("raw")
            .output("theirs/orders")
            .compute(arguments -> arguments.frame("raw")));
    assertThat(project.failure("copy"))
        .contains("keeps its rows", "spark_catalog.theirs.orders is another table");
    assertThat(project.rows("theirs/orders")).containsExactly("7");
    assertThat(
            TestProject.rows(
                project.millrace.preview(RunOptions.ALL.onEngine("local")).rows("theirs/orders")))
        .containsExactly("7");
    assertThat(sql("DESCRIBE EXTENDED theirs.orders")).contains("Provider|parquet|");

    sql("DROP TABLE theirs.orders");
    assertThat(project.failure("copy")).contains("the catalog has no table theirs.orders");
  }

  @Test
  void aCatalogThatNobodyElseSeesIsRefused() {
    project.close();
    project =
        TestProject.onDelta(folder, builder -> builder.catalog("spark_catalog"))
            .with(copy("lost", ""));
    assertThat(project.failure("copy")).contains("Spark's catalog is in memory");
    reopen(builder -> builder.catalog("hive"), copy("lost", ""));
    assertThat(project.failure("copy")).contains("Spark has no catalog 'hive'");
  }

  static final class Misspelt {
    @Transform
    @Output(value = "orders", columns = @Output.Column(name = "cty", description = "Where to"))
    public Frame orders(@Input("raw") Frame raw) {
      return raw;
    }
  }

  @Test
  void describingAColumnThatIsNotThereIsAPlanningError() {
    assertThatThrownBy(() -> project.with(new Misspelt()).run())
        .hasMessageContaining("it describes the column 'cty' (closest: 'city')");
  }
}
