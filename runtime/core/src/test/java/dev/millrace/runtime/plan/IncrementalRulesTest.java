package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.reading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.source.SourceSpec;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

class IncrementalRulesTest extends Planning {
  private static final StoreSpec APPENDED = store("out", WriteMode.AUTO, KeySpec.NONE);

  private static InputSpec snapshot(String name, InputSpec.Ref ref) {
    return new InputSpec(name, ref, InputSpec.Delivery.FRAME, true);
  }

  /** An incremental function of the added orders and of all customers. */
  private static TransformBuilder over(StoreSpec store, BinaryOperator<Frame> work) {
    return copying("a", "orders")
        .input(snapshot("customers", new InputSpec.ByAlias("customers")))
        .incremental()
        .output(store)
        .compute(arguments -> work.apply(arguments.frame("orders"), arguments.frame("customers")));
  }

  @Test
  void addedRowsMayNotOverwrite() {
    assertStartWith(
        problems(
            project(
                copying("a", "orders")
                    .incremental()
                    .output(store("out", WriteMode.OVERWRITE, KeySpec.NONE)))),
        "a: 'out' would differ from a rebuild: it is overwritten from added rows, so it would keep only the last batch.");
  }

  @Test
  void addedRowsReplacePartitionsOnlyWhenTheyAreWhole() {
    assertStartWith(
        problems(
            project(
                copying("a", "orders")
                    .incremental()
                    .output(store("out", WriteMode.REPLACE_PARTITIONS, KeySpec.NONE, "day")))),
        "a: 'out' would differ from a rebuild: it replaces partitions with added rows, which would wipe their earlier rows.");
    StoreSpec whole =
        new StoreSpec(
            new DatasetName("out"),
            WriteMode.REPLACE_PARTITIONS,
            List.of("day"),
            KeySpec.NONE,
            true);
    assertThat(
            names(
                plan(
                    project(over(whole, (added, all) -> added.groupBy("day").agg(sum("amount")))))))
        .containsExactly("a");
  }

  @Test
  void whatHasNoVersionsIsReadOnlyAsASnapshot() {
    SourceSpec database = SourceSpec.of("jdbc:h2:mem:none").with("table", "t");

    assertStartWith(
        problems(
            project(
                    copying("a", "orders"),
                    reading("b", "a").input("db").incremental().output("out"))
                .source("db", database)),
        "b: its input 'a' is not stored, so it has no versions and no added rows.",
        "b: its input 'db' is a database, which has no versions and no added rows. Read it with snapshot = true.");
    TransformBuilder whole =
        copying("b", "orders")
            .input(snapshot("a", new InputSpec.ByTransform("a", null)))
            .incremental()
            .output("out");
    assertThat(names(plan(project(copying("a", "orders"), whole)))).containsExactly("a", "b");
  }

  @Test
  void anIncrementalTransformStoresWhatItPassesOn() {
    assertStartWith(
        problems(project(copying("a", "orders").incremental())),
        "a: it is @Incremental but stores nothing");
    InputSpec batch =
        new InputSpec(
            "batch", new InputSpec.ByTransform("a", "batch"), InputSpec.Delivery.FRAME, false);
    assertStartWith(
        problems(
            project(
                copying("a", "orders")
                    .incremental()
                    .output("out")
                    .output(new OutputSpec("batch", OutputSpec.Delivery.FRAME, null)),
                copying("b", "orders").input(batch))),
        "b: its input 'batch' is an unstored result of the incremental a, and would hold only the last batch.");
  }

  @Test
  void aPlanWhoseBatchesDoNotAddUpIsRefusedUnlessItSaysPerBatch() {
    TransformBuilder sums = over(APPENDED, (added, all) -> added.groupBy("day").agg(sum("amount")));

    assertThat(problems(project(sums)))
        .containsExactly(
            """
            a: 'out' would differ from a rebuild: an aggregate over added rows sees one batch at a time.
            Drop @Incremental, or write @Incremental(perBatch = true) if one result for each batch is what you mean.
            For a running total, take an OutputHandle and combine the batch with previous().""");
    assertThat(plan(project(sums.incremental(IncrementalSpec.DEFAULT.withPerBatch()))).warnings())
        .isEmpty();
  }

  @Test
  void planningTellsASnapshotFromAddedRows() {
    assertStartWith(
        problems(project(over(APPENDED, (added, all) -> added.join(all, "customer")))),
        "a: 'out' would differ from a rebuild: a join drops added rows that have no match");
    assertThat(
            names(
                plan(
                    project(
                        over(
                            APPENDED,
                            (added, all) ->
                                added.join(all.distinct(), JoinType.LEFT, "customer"))))))
        .containsExactly("a");
  }

  @Test
  void anEmitterCannotHaveAnAggregateCheckThatFailsIt() {
    TransformBuilder emits =
        copying("a", "orders")
            .incremental()
            .output(new OutputSpec("out", OutputSpec.Delivery.EMITTER, APPENDED));
    TransformBuilder warns =
        emits.build().toBuilder().checks(List.of(Check.rowCountAtLeast(5).orWarn()));

    assertStartWith(
        problems(project(emits.checks(List.of(Check.rowCountAtLeast(5))))),
        "a: 'out' has an emitter, so readers would see its rows before the check 'row_count' could fail them.");
    assertThat(names(plan(project(warns)))).containsExactly("a");
  }
}
