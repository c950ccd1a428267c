package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.InputSpec;
import dev.millrace.api.OnSuccess;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunResult;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

/** Runs each way of declaring a transform, on the real engines. */
class SignaturesTest {
  @TempDir Path folder;

  public static final class OnSpark {
    final List<String> calls = new CopyOnWriteArrayList<>();

    public record Parts(Dataset<Row> low, Dataset<Row> high) {}

    @Transform(name = "numbers", description = "No input", tags = "seed", engine = "spark")
    public Dataset<Row> makeNumbers(
        TransformContext context, @Param(value = "n", defaultValue = "1") int n) {
      return context
          .resource(SparkSession.class)
          .range(n)
          .withColumn("parity", functions.expr("id % 2"));
    }

    @Transform(materialized = true, partitionBy = "parity")
    public Frame tens(@Input(transform = "numbers") Frame numbers) {
      return numbers.withColumn("id", col("id").multiply(10));
    }

    @Transform(materialized = true)
    public Parts parts(@Input("tens") Dataset<Row> tens) {
      return new Parts(tens.filter("id < 20"), tens.filter("id >= 20"));
    }

    @Checks(value = "parts", output = "high")
    public List<Check> belowThirty() {
      return List.of(Check.range("id", 0, 29).orDrop());
    }

    @Transform
    public long size(@Input(transform = "parts", output = "low") Dataset<Row> low) {
      return low.count();
    }

    @Transform
    @Incremental
    @Output(value = "/log/ids", mode = WriteMode.APPEND)
    public Dataset<Row> log(@Input(id = "raw") Dataset<Row> added) {
      return added;
    }

    @Transform(depends = "log")
    public void announce(@Input(transform = "size") long size) {
      calls.add("size " + size);
    }

    @OnSuccess("log")
    public void logged(TransformContext context) {
      calls.add(context.name());
    }
  }

  @Test
  void nativeAndPortableTransformsFeedEachOtherOnSpark() {
    OnSpark pipeline = new OnSpark();
    try (TestProject project =
        TestProject.onDelta(folder, builder -> builder.param("n", "4"))
            .with(pipeline)
            .write("raw/1.csv", "id", "7")) {
      project.run();
      assertThat(pipeline.calls).containsExactly("log", "size 2");
      assertThat(project.table("tens").partitionBy()).containsExactly("parity");
      assertThat(project.millrace.datasets().list()).hasSize(4);
      assertThat(
              project.rows(
                  project.millrace.datasets().list().stream()
                      .map(DatasetName::alias)
                      .filter(alias -> alias.endsWith("high"))
                      .findFirst()
                      .orElseThrow()))
          .containsExactly("20|0");

      project.write("raw/2.csv", "id", "8").run(RunOptions.ALL.selecting("log"));
      InputSpec byId =
          new InputSpec(
              "log",
              new InputSpec.ById(project.table("log/ids").id()),
              InputSpec.Delivery.FRAME,
              false);
      assertThat(
              TestProject.rows(
                  project
                      .with(
                          TransformDefinition.builder("read")
                              .input(byId)
                              .param("n", int.class)
                              .compute(args -> args.frame("log")))
                      .run()
                      .rows("read")))
          .containsExactly("7", "8");
    }
  }

  public static final class OnTablesaw {
    @Transform
    public Frame shared(@Input("raw") Frame raw) {
      return raw;
    }

    @Transform
    public Table vandal(@Input(transform = "shared") Table table) {
      table.longColumn("id").set(0, 99L);
      return table;
    }

    @Transform(depends = "vandal")
    public Table reader(@Input(transform = "shared") Table table) {
      return table;
    }
  }

  @Test
  void oneReaderCannotChangeAnothersTable() {
    try (TestProject project =
        TestProject.onDelta(folder).with(OnTablesaw.class).write("raw/1.csv", "id", "7")) {
      RunResult result = project.run();

      assertThat(result.transform("shared").engine()).isEqualTo("local");
      assertThat(
              List.of(
                  TestProject.rows(result.rows("vandal")), TestProject.rows(result.rows("reader"))))
          .containsExactly(List.of("99"), List.of("7"));
    }
  }
}
