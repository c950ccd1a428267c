package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.InputHandle;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import dev.millrace.runtime.plan.PlanningException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs over the batches {@code a,10} and {@code a,5}, whose sum is 15 or is never stored. */
class RefusedBatchesTest {
  @TempDir Path folder;
  private TestProject project;

  @AfterEach
  void close() {
    project.close();
  }

  private TestProject firstBatch(Class<?> pipeline) {
    String engine = pipeline.getSimpleName().startsWith("Native") ? "spark" : "local";
    project = TestProject.onDelta(folder, project -> project.inMemory().engine(engine));
    return project
        .with(pipeline)
        .write("raw/1.csv", "k,v", "a,10")
        .write("lookup/1.csv", "k,name", "b,Bo");
  }

  private List<String> afterBothBatches(Class<?> pipeline) {
    firstBatch(pipeline).run();
    assertThat(project.write("raw/2.csv", "k,v", "a,5").run().transform("t").incremental())
        .isTrue();
    return project.rows("out");
  }

  private void assertRefused(Class<?> pipeline, String cause) {
    assertThat(firstBatch(pipeline).failure("t"))
        .contains("'out' would differ from a rebuild: " + cause, "perBatch = true");
    assertThat(project.has("out")).isFalse();
  }

  private static Frame sums(Frame rows) {
    return rows.groupBy("k").agg(sum("v").as("v"));
  }

  static final class Plain {
    @Transform
    @Incremental
    @Output("out")
    Frame t(@Input("raw") Frame added) {
      return sums(added);
    }
  }

  static final class WithContext {
    @Transform
    @Incremental
    @Output(value = "out", mode = WriteMode.MERGE, keys = "k")
    Frame t(@Input("raw") Frame added, TransformContext context) {
      return sums(added);
    }
  }

  static final class CheckedInputHandle {
    @Transform
    @Incremental
    @Output("out")
    Frame t(@Input("raw") InputHandle<Frame> raw) {
      return sums(raw.added());
    }

    @Checks(value = "t", input = "raw")
    Check keyed() {
      return Check.notNull("k").orDrop();
    }
  }

  static final class WithOutputHandle {
    @Transform
    @Incremental
    void t(@Input("raw") Frame added, @Output("out") OutputHandle<Frame> out) {
      out.write(sums(added));
    }
  }

  static final class WithEmitter {
    @Transform
    @Incremental
    void t(@Input("raw") Frame added, @Output("out") Emitter<Frame> out) {
      out.emit(sums(added));
    }
  }

  static final class NativeSum {
    @Transform
    @Incremental
    @Output("out")
    Dataset<Row> t(@Input("raw") Dataset<Row> added) {
      return added.groupBy("k").sum("v");
    }
  }

  @Test
  void planningRefusesASumOfPlainFrames() {
    assertThatThrownBy(firstBatch(Plain.class)::attempt)
        .isInstanceOf(PlanningException.class)
        .hasMessageContaining("an aggregate over added rows");
    assertThat(project.has("out")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        WithContext.class,
        CheckedInputHandle.class,
        WithOutputHandle.class,
        WithEmitter.class,
        NativeSum.class
      })
  void theFirstRunRefusesItUnderAnyOtherSignature(Class<?> pipeline) {
    assertRefused(pipeline, "an aggregate over added rows");
  }

  static final class RunningSum {
    @Transform
    @Incremental
    @Output(value = "out", mode = WriteMode.MERGE, keys = "k")
    Frame t(@Input("raw") InputHandle<Frame> raw) {
      return raw.added().withColumn("v", sum("v").over(Window.partitionBy("k")));
    }
  }

  @Test
  void aRunningSumIntoAMergeIsRefused() {
    assertRefused(RunningSum.class, "a window");
  }

  static final class Overwriting {
    @Transform
    @Incremental
    void t(@Input("raw") Frame added, @Output("out") OutputHandle<Frame> out) {
      out.write(added, WriteMode.OVERWRITE);
    }
  }

  static final class NativeOverwriting {
    @Transform
    @Incremental
    void t(
        @Input("raw") Dataset<Row> added,
        @Output(value = "out", mode = WriteMode.OVERWRITE) OutputHandle<Dataset<Row>> out) {
      out.write(added);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Overwriting.class, NativeOverwriting.class})
  void addedRowsMayNotOverwriteAHandle(Class<?> pipeline) {
    assertRefused(pipeline, "it is overwritten from added rows");
  }

  static final class InnerJoin {
    @Transform
    @Incremental
    @Output("out")
    Frame t(@Input("raw") Frame added, @Input("lookup") InputHandle<Frame> names) {
      return added.join(names.current(), "k");
    }
  }

  static final class NativeInnerJoin {
    @Transform
    @Incremental
    @Output("out")
    Dataset<Row> t(
        @Input("raw") Dataset<Row> added,
        @Input(value = "lookup", snapshot = true) Dataset<Row> names) {
      return added.join(names, "k");
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {InnerJoin.class, NativeInnerJoin.class})
  void aJoinMayNotLoseARowWhoseMatchIsLate(Class<?> pipeline) {
    assertRefused(pipeline, "a join drops added rows");
  }

  static final class PerBatch {
    @Transform
    @Incremental(perBatch = true)
    @Output("out")
    Frame t(@Input("raw") InputHandle<Frame> raw) {
      return sums(raw.added());
    }
  }

  @Test
  void perBatchKeepsOneResultForEachBatch() {
    assertThat(afterBothBatches(PerBatch.class)).containsExactly("a|10", "a|5");
  }

  static final class NativeTotal {
    @Transform
    @Incremental
    void t(@Input("raw") Dataset<Row> added, @Output("out") OutputHandle<Dataset<Row>> out) {
      out.write(
          added
              .union(out.previous(Schema.parse("k: string, v: long")))
              .groupBy("k")
              .sum("v")
              .toDF("k", "v"),
          WriteMode.OVERWRITE);
    }
  }

  static final class AffectedKeys {
    @Transform
    @Incremental
    @Output(value = "out", mode = WriteMode.MERGE, keys = "k")
    Frame t(@Input("raw") InputHandle<Frame> raw) {
      return sums(raw.current().join(raw.added(), JoinType.SEMI, "k"));
    }
  }

  static final class Branching {
    @Transform
    @Incremental
    void t(
        @Input("raw") Frame added,
        @Output("out") OutputHandle<Frame> out,
        TransformContext context) {
      out.write(
          sums(context.isIncremental() ? added.union(out.previous(added.schema())) : added),
          WriteMode.OVERWRITE);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {NativeTotal.class, AffectedKeys.class, Branching.class})
  void plansThatAddUpGiveTheTotal(Class<?> pipeline) {
    assertThat(afterBothBatches(pipeline)).containsExactly("a|15");
  }
}
