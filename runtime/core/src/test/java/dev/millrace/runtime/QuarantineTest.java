package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.reading;
import static dev.millrace.runtime.Transforms.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.InputHandle;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.Status;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A quarantine holds each reject once, however often its row is read. */
class QuarantineTest extends ProjectTestBase {
  private static final List<Check> POSITIVE =
      List.of(Check.that("positive", col("id").gt(0)).orQuarantine("rejects"));

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder).write("raw/1.csv", "id", "1", "-1");
  }

  private static TransformBuilder copy() {
    return copying("out", "raw").output("out").incremental();
  }

  private static TransformBuilder ofSnapshots(StoreSpec store) {
    return TransformDefinition.builder("out")
        .input(snapshot("raw"))
        .output(store)
        .incremental()
        .compute(args -> args.frame("raw"));
  }

  @Test
  void lookUpThatGrowsHasEachRejectQuarantinedOnce() {
    project.with(copy().input(snapshot("lookup")).inputChecks("lookup", POSITIVE));
    project.write("lookup/1.csv", "id", "-7").run();

    project.write("lookup/2.csv", "id", "-8").run();
    project.write("raw/2.csv", "id", "2").run();

    assertThat(project.rows("rejects")).containsExactly("-7|positive", "-8|positive");
  }

  @Test
  void checkAddedToAnUnchangedLookUpQuarantinesItsRejects() {
    project.with(copy().input(snapshot("lookup"))).write("lookup/1.csv", "id", "-7").run();

    project.with(copy().input(snapshot("lookup")).inputChecks("lookup", POSITIVE)).run();

    assertThat(project.rows("rejects")).containsExactly("-7|positive");
  }

  @Test
  void mergeOfSnapshotsQuarantinesEachRejectOnce() {
    StoreSpec merged =
        new StoreSpec(new DatasetName("out"), WriteMode.MERGE, List.of(), KeySpec.of("id"), false);
    project.with(ofSnapshots(merged).checks(POSITIVE)).run();

    project.write("raw/2.csv", "id", "-2").run();

    assertThat(project.rows("rejects")).containsExactly("-1|positive", "-2|positive");
  }

  @Test
  void historyOfSnapshotsQuarantinesTheRejectsOfEachSnapshot() {
    StoreSpec history = StoreSpec.of(new DatasetName("out"), WriteMode.AUTO);
    project.with(ofSnapshots(history).inputChecks("raw", POSITIVE)).run();

    project.write("raw/2.csv", "id", "2").run();

    assertThat(project.rows("out")).containsExactly("1", "1", "2");
    assertThat(project.rows("rejects")).containsExactly("-1|positive", "-1|positive");
  }

  public static final class Overwrites {
    @Transform
    @Incremental
    public void both(
        @Input("raw") InputHandle<Frame> raw,
        @Output("whole") OutputHandle<Frame> whole,
        @Output("carried") OutputHandle<Frame> carried) {
      whole.write(raw.current(), WriteMode.OVERWRITE);
      carried.write(raw.added().union(carried.previous(raw.added().schema())), WriteMode.OVERWRITE);
    }

    @Checks(value = "both", output = "whole")
    public List<Check> ofWhole() {
      return POSITIVE;
    }

    @Checks(value = "both", output = "carried")
    public List<Check> ofCarried() {
      return List.of(POSITIVE.get(0).orQuarantine("more_rejects"));
    }
  }

  @Test
  void incrementalOverwritesQuarantineEachInputRowOnce() {
    project.with(Overwrites.class).run();

    project.write("raw/2.csv", "id", "-1").run();

    assertThat(project.rows("rejects"))
        .isEqualTo(project.rows("more_rejects"))
        .containsExactly("-1|positive", "-1|positive");
  }

  @Test
  void restoreToBeforeACheckWasAddedEmptiesItsQuarantine() {
    project.with(copy()).run();
    project.with(copy().checks(POSITIVE)).write("raw/2.csv", "id", "-2").run();

    project.millrace.datasets().restore(new DatasetName("out"), 0);
    assertThat(project.rows("rejects")).isEmpty();
    project.write("raw/3.csv", "id", "-3").run();

    assertThat(project.rows("out")).containsExactly("1");
    assertThat(project.rows("rejects"))
        .containsExactly("-1|positive", "-2|positive", "-3|positive");
  }

  @Test
  void restoreTakesTheQuarantineBackWhenNothingIsLeftToRead() throws IOException {
    project.with(copy().checks(POSITIVE)).run();
    project.write("raw/bad.csv", "id", "-2").run();

    project.millrace.datasets().restore(new DatasetName("out"), 0);
    project.delete("raw/bad.csv");
    project.run();

    assertThat(project.rows("rejects")).containsExactly("-1|positive");
    assertThat(project.run().transform("out").status()).isEqualTo(Status.CURRENT);
  }

  @Test
  void checkThatComesBackKeepsItsEarlierRejects() {
    project.with(copy().checks(POSITIVE)).run();
    project.with(copy()).write("raw/2.csv", "id", "2").run();

    project.with(copy().checks(POSITIVE)).write("raw/3.csv", "id", "-3").run();

    assertThat(project.rows("rejects")).containsExactly("-1|positive", "-3|positive");
  }

  @Test
  void rejectsOfAnUnstoredResultLastAsLongAsItsReadersRows() {
    TransformBuilder clean = copying("clean", "raw").checks(POSITIVE);
    StoreSpec log = StoreSpec.of(new DatasetName("log"), WriteMode.APPEND);
    project.with(clean, reading("keep", "clean").output(log)).run();

    project.write("raw/1.csv", "id", "22", "-2").run();
    assertThat(project.rows("rejects")).containsExactly("-1|positive", "-2|positive");

    project.with(clean, reading("keep", "clean").output("latest"));
    project.write("raw/1.csv", "id", "333", "-3").run();
    assertThat(project.rows("rejects")).containsExactly("-3|positive");
  }
}
