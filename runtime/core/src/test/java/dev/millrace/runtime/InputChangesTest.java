package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Arguments;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.InputHandle;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.store.MemoryStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An incremental transform that goes on past its input's updates and deletions. */
class InputChangesTest extends ProjectTestBase {
  private static final String HEADER = "id,at,name,gone";

  private final MemoryStore store = new MemoryStore();

  @BeforeEach
  void open() {
    project = TestProject.inMemory(folder, builder -> builder.inMemory(store));
    project.write("raw/1.csv", HEADER, "1,1,ann,false", "2,1,bob,false", "3,1,cy,false");
  }

  private static TransformBuilder merged() {
    return Transforms.keyed(
            "raw", "now", WriteMode.MERGE, KeySpec.of("id").orderedBy("at").deletingWhen("gone"))
        .incremental();
  }

  private static TransformBuilder reader(InputSpec.Delivery delivery, boolean changes) {
    return TransformDefinition.builder("t")
        .input(new InputSpec("now", new InputSpec.ByAlias("now"), delivery, false, changes));
  }

  @SuppressWarnings("unchecked") // The transforms are portable.
  private static InputHandle<Frame> handle(Arguments arguments) {
    return arguments.input("now", InputHandle.class);
  }

  private static TransformBuilder log(boolean changes) {
    return reader(InputSpec.Delivery.HANDLE, changes)
        .incremental()
        .output("log")
        .compute(
            in ->
                handle(in)
                    .added()
                    .select(lit("+").as("sign"), col("name"))
                    .union(handle(in).removed().select(lit("-").as("sign"), col("name"))));
  }

  private static TransformBuilder historyOfAddedRows() {
    return Transforms.keyed("now", "history", WriteMode.HISTORY, KeySpec.of("id")).incremental();
  }

  public static final class Versions {
    @Transform
    @Incremental
    @Output(value = "history", mode = WriteMode.HISTORY, keys = "id", deleteWhen = "gone")
    public Frame versions(@Input(value = "now", changes = true) InputHandle<Frame> now) {
      Frame added = now.added().withColumn("gone", lit(false));
      Frame deleted = now.removed().join(added, JoinType.ANTI, "id").withColumn("gone", lit(true));
      return added.union(deleted);
    }
  }

  private void updateAndDelete() {
    project.write("raw/2.csv", HEADER, "1,2,anna,false", "2,2,,true", "4,2,dee,false");
  }

  @Test
  void addedAndRemovedLeaveOutRowsThatWereOnlyRewritten() {
    project.with(merged(), log(true)).run();
    updateAndDelete();

    assertThat(project.run().transform("t").incremental()).isTrue();

    assertThat(project.rows("log"))
        .containsExactlyInAnyOrder("+|ann", "+|bob", "+|cy", "+|anna", "+|dee", "-|ann", "-|bob");
  }

  @Test
  void aBranchGoesOnFromMain() {
    project.with(merged(), log(true)).run();
    updateAndDelete();

    try (TestProject branch =
        TestProject.inMemory(folder, builder -> builder.inMemory(store).branch("b"))) {
      assertThat(branch.with(merged(), log(true)).run().transform("t").incremental()).isTrue();
      assertThat(branch.rows("log")).hasSize(7).contains("-|ann", "-|bob");
    }
  }

  @Test
  void aMergeTableFeedsAHistory() {
    project.with(merged(), new Versions()).run();
    updateAndDelete();
    project.run();

    assertThat(project.table("history").read("history").read().toRows())
        .extracting(row -> row.get(2) + (row.get(4) == null ? " holds" : " ended"))
        .containsExactlyInAnyOrder("ann ended", "anna holds", "bob ended", "cy holds", "dee holds");
  }

  @Test
  void changesThatCanNoLongerBeReadStopALogOfThem() {
    project.with(merged(), log(true)).run();
    updateAndDelete();
    project.run(RunOptions.ALL.selecting("now"));
    project.millrace.datasets().vacuum(new DatasetName("now"));

    TransformResult result = project.millrace.run(RunOptions.ALL).transform("t");

    assertThat(result.failure().message())
        .contains("a rebuild would lose rows that now may no longer have");
    assertThat(project.rows("log")).hasSize(3);
  }

  @Test
  void mistakenDeclarationsAreRefused() {
    assertRefused(historyOfAddedRows(), "is a MERGE table, and would stop at its first update");
    assertRefused(
        reader(InputSpec.Delivery.FRAME, true)
            .incremental()
            .output("log")
            .compute(in -> in.frame("now")),
        "Take an InputHandle");
    assertRefused(
        reader(InputSpec.Delivery.HANDLE, true).output("log").compute(in -> handle(in).added()),
        "needs an @Incremental transform");
    assertThat(
            project
                .with(merged(), log(false))
                .millrace
                .run(RunOptions.ALL)
                .transform("t")
                .failure()
                .message())
        .contains("Declare it with @Input(changes = true)");
  }

  private void assertRefused(TransformBuilder transform, String message) {
    assertThatThrownBy(() -> project.with(merged(), transform).millrace.plan(RunOptions.ALL))
        .hasMessageContaining(message);
  }
}
