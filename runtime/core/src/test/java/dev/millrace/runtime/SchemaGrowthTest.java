package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.Transforms.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A wider type is taken in every mode, and no value changes. */
class SchemaGrowthTest extends ProjectTestBase {
  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder);
  }

  private static TransformBuilder typed(WriteMode mode, String type) {
    KeySpec keys =
        mode == WriteMode.MERGE || mode == WriteMode.HISTORY
            ? KeySpec.of("id").orderedBy("at")
            : KeySpec.NONE;
    boolean byPartition = mode == WriteMode.REPLACE_PARTITIONS;
    return copying("out", "raw")
        .output(
            new StoreSpec(
                new DatasetName("out"),
                mode,
                byPartition ? List.of("id") : List.of(),
                keys,
                byPartition))
        .incremental(IncrementalSpec.DEFAULT.withSemanticVersion(1))
        .compute(args -> args.frame("raw").withColumn("n", col("n").cast(type)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "APPEND; int; long; 3000000000; long",
        "MERGE; decimal(8,2); decimal(12,2); 3000000000; decimal(12,2)",
        "HISTORY; long; double; 7; double",
        "REPLACE_PARTITIONS; int; decimal(4,2); 7; decimal(12,2)",
        "APPEND; long; int; 7; long"
      })
  void widerTypeIsTakenAndReadersGoOn(
      WriteMode mode, String first, String second, String value, String both) {
    TransformBuilder reader = copying("reader", "out").output("read").incremental();
    project.with(typed(mode, first), reader).write("raw/1.csv", "id,at,n", "1,1,5").run();

    RunResult result =
        project
            .with(typed(mode, second), reader)
            .write("raw/2.csv", "id,at,n", "2,1," + value)
            .run();

    assertThat(result.transforms()).allMatch(TransformResult::incremental);
    assertThat(project.table("read").schema().type(2)).isEqualTo(Type.parse(both));
    assertThat(project.rows("read"))
        .isEqualTo(project.rows("out"))
        .map(row -> new BigDecimal(row.split("\\|", -1)[2]).longValueExact())
        .containsExactly(5L, Long.valueOf(value));
  }

  @ParameterizedTest
  @CsvSource({
    "5, 3.7, 1|5.0, 2|3.7, true",
    "'', 9, 1|null, 2|9, true",
    "NA, 9, 1|null, 2|9, false"
  })
  void laterFileGivesTheTypesOfARebuild(
      String first, String second, String one, String two, boolean incremental) {
    project
        .with(copying("load", "raw").output("out").incremental())
        .write("raw/1.csv", "id,n", "1," + first)
        .run();

    TransformResult result =
        project.write("raw/2.csv", "id,n", "2," + second).run().transform("load");

    assertThat(result.incremental()).isEqualTo(incremental);
    assertThat(project.rows("out")).containsExactly(one, two);
    assertThat(project.table("out").schema().type(1).kind().isNumeric()).isTrue();
  }

  @Test
  void columnThatHasHeldOnlyNullsTakesAnyType() {
    project.with(typed(WriteMode.APPEND, "string")).write("raw/1.csv", "id,at,n", "1,1,").run();

    project.with(typed(WriteMode.APPEND, "long")).write("raw/2.csv", "id,at,n", "2,1,9").run();

    assertThat(project.rows("out")).containsExactly("1|1|null", "2|1|9");
    assertThat(project.table("out").schema().type(2)).isEqualTo(Type.LONG);
  }

  @ParameterizedTest
  @CsvSource({
    "5, string, neither holds the other's values",
    "9007199254740993, double, too large for a double"
  })
  void planPredictsATypeThatCannotBeTaken(String value, String type, String message) {
    project
        .with(typed(WriteMode.APPEND, "long"))
        .write("raw/1.csv", "id,at,n", "1,1," + value)
        .run();

    project.with(typed(WriteMode.APPEND, type)).write("raw/2.csv", "id,at,n", "2,1,7");

    assertThat(project.stop("out")).contains("column 'n'", message);
  }
}
