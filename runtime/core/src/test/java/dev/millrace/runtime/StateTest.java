package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.effect;
import static dev.millrace.runtime.Transforms.reading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.Transforms.Numbered;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.run.Forecast;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a transform keeps in {@code state()} from one run to the next. */
class StateTest extends RigFixture {
  private static final Compute NEXT_ID =
      args -> args.context().frameOf(Numbered.class, List.of(new Numbered(count(args.context()))));

  @BeforeEach
  void start() {
    rig = Rig.inMemory(folder).write("raw/1.csv", "id", "1", "0");
  }

  private static int count(TransformContext context) {
    return Integer.parseInt(
        context.state().merge("runs", "1", (old, one) -> "" + (Integer.parseInt(old) + 1)));
  }

  @Test
  void stateIsKeptOnlyWhenItsTransformSucceeds() {
    List<String> seen = new CopyOnWriteArrayList<>();
    Function<Integer, TransformBuilder> counting =
        divisor ->
            copying("count", "raw")
                .output("out")
                .takesContext()
                .compute(
                    args ->
                        args.frame("raw")
                            .limit(1)
                            .select(lit(count(args.context())).mod(divisor).as("runs")));
    rig.with(counting.apply(9), effect("loose", context -> seen.add("" + count(context)))).run();
    rig.with(counting.apply(0)).attempt();
    rig.millrace.preview(RunOptions.ALL);
    rig.with(counting.apply(9), effect("loose", context -> seen.add("" + count(context)))).run();

    assertThat(rig.rows("out")).containsExactly("2");
    assertThat(seen).containsExactly("1", "2");
  }

  @Test
  void stateOfAnUnstoredResultWaitsForItsReaders() {
    TransformBuilder fetch = TransformDefinition.builder("fetch").compute(NEXT_ID);
    rig.with(
            fetch, reading("keep", "fetch").output("out").checks(List.of(Check.rowCountAtLeast(2))))
        .attempt();
    rig.with(fetch, reading("keep", "fetch").output("out")).run();
    assertThat(rig.rows("out")).containsExactly("1");

    rig.run();
    assertThat(rig.rows("out")).containsExactly("2");
  }

  @Test
  void cursorWaitsForEveryReaderAndMakesAppendsRun() {
    TransformBuilder fetch = copying("fetch", "raw").takesContext().compute(NEXT_ID);
    rig.with(fetch, reading("latest", "fetch").output("latest"), log()).run();
    rig.run(RunOptions.ALL.selecting("latest"));
    rig.run();

    assertThat(rig.rows("log")).containsExactly("1", "2");
  }

  @Test
  void stateFollowsItsDatasetThroughARenameAndEndsWithARebuild() {
    Compute counting =
        args -> args.frame("raw").limit(1).select(lit(count(args.context())).as("runs"));
    rig.with(copying("old", "raw").output("out").takesContext().compute(counting)).run();
    rig.with(copying("new", "raw").output("out").takesContext().compute(counting)).run();
    assertThat(rig.rows("out")).containsExactly("2");

    rig.with(copying("new", "raw").output("out").incremental().takesContext().compute(counting))
        .run();
    assertThat(rig.rows("out")).containsExactly("1");
  }

  private static TransformBuilder fetch(boolean quarantines) {
    TransformBuilder fetch = TransformDefinition.builder("fetch").takesContext().compute(NEXT_ID);
    return quarantines ? fetch.checks(List.of(Check.notNull("id").orQuarantine("rejects"))) : fetch;
  }

  private static TransformBuilder keep(WriteMode mode, KeySpec keys) {
    return reading("keep", "fetch")
        .output(new StoreSpec(new DatasetName("out"), mode, List.of(), keys, false));
  }

  @Test
  void cursorDoesNotMoveWithAQuarantineAlone() {
    List<Check> impossible = List.of(Check.rowCountAtLeast(9));
    rig.with(fetch(true), keep(WriteMode.APPEND, KeySpec.NONE)).run();
    rig.with(fetch(true), keep(WriteMode.APPEND, KeySpec.NONE).checks(impossible)).attempt();

    rig.with(fetch(true), keep(WriteMode.APPEND, KeySpec.NONE)).run();

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fullRefreshThatClearsTheReaderStartsTheCursorAgain(boolean quarantines) {
    rig.with(fetch(quarantines), keep(WriteMode.MERGE, KeySpec.of("id"))).run();
    rig.run();

    rig.run(RunOptions.ALL.fullyRefreshed());
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fullRefreshLeavesTheCursorOfALog(boolean quarantines) {
    rig.with(fetch(quarantines), keep(WriteMode.APPEND, KeySpec.NONE)).run();

    rig.run(RunOptions.ALL.fullyRefreshed());

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  private static TransformBuilder log() {
    return reading("log", "fetch").output(StoreSpec.of(new DatasetName("log"), WriteMode.APPEND));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fullRefreshStopsAtACursorThatFeedsALogAndAMerge(boolean quarantines) {
    rig.with(fetch(quarantines), log(), keep(WriteMode.MERGE, KeySpec.of("id"))).run();

    for (RunOptions options : List.of(RunOptions.ALL, RunOptions.ALL.selecting("keep"))) {
      assertThat(refusal(options)).contains("would clear 'out'", "without --full-refresh");
    }
    rig.run();

    assertThat(rig.rows("out")).isEqualTo(rig.rows("log")).containsExactly("1", "2");
  }

  /** Stores its rows as {@code own}, and passes them on unstored. */
  private static TransformBuilder storeAndPassOn(WriteMode mode, Compute fetch) {
    return TransformDefinition.builder("fetch")
        .output(new OutputSpec("own", OutputSpec.Delivery.FRAME, store("own", mode)))
        .output(new OutputSpec("passed", OutputSpec.Delivery.FRAME, null))
        .compute(
            args -> {
              Object rows = fetch.apply(args);
              return Map.of("own", rows, "passed", rows);
            });
  }

  private static TransformBuilder keepPassed(WriteMode mode) {
    return TransformDefinition.builder("keep")
        .input(
            new InputSpec(
                "fetch",
                new InputSpec.ByTransform("fetch", "passed"),
                InputSpec.Delivery.FRAME,
                false))
        .output(store("out", mode))
        .compute(args -> args.frame("fetch"));
  }

  private static StoreSpec store(String dataset, WriteMode mode) {
    KeySpec keys = mode.isKeyed() ? KeySpec.of("id") : KeySpec.NONE;
    return new StoreSpec(new DatasetName(dataset), mode, List.of(), keys, false);
  }

  @Test
  void cursorThatIsCommittedCannotRunAheadOfAReaderThatKeepsItsRows() {
    rig.with(storeAndPassOn(WriteMode.APPEND, NEXT_ID), keepPassed(WriteMode.APPEND));
    assertThat(rig.failure("fetch")).contains("before keep has stored", "an @Output too");

    rig.with(storeAndPassOn(WriteMode.APPEND, NEXT_ID), keepPassed(WriteMode.OVERWRITE)).run();
    assertThat(rig.rows("out")).isEqualTo(rig.rows("own")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({"APPEND, MERGE, would clear 'out'", "MERGE, APPEND, to 'out' again"})
  void fullRefreshStopsAtACursorThatIsStoredOtherwiseThanItsReader(
      WriteMode own, WriteMode readers, String problem) {
    Compute sameCursor = args -> args.context().frameOf(Numbered.class, List.of(new Numbered(2)));
    rig.with(storeAndPassOn(own, NEXT_ID)).run();
    rig.with(storeAndPassOn(own, sameCursor), keepPassed(readers)).run();

    assertThat(refusal(RunOptions.ALL)).contains(problem);

    assertThat(rig.rows("own")).containsExactly("1", "2");
    assertThat(rig.rows("out")).containsExactly("2");
  }

  /** A second reader, which has to wait for {@code keep}. */
  private static TransformBuilder later() {
    return TransformDefinition.builder("later")
        .input("out")
        .input(
            new InputSpec(
                "fetch", new InputSpec.ByTransform("fetch", null), InputSpec.Delivery.FRAME, true))
        .output(
            new StoreSpec(
                new DatasetName("later"), WriteMode.MERGE, List.of(), KeySpec.of("id"), false))
        .compute(args -> args.frame("fetch"));
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 0", "false, 1", "true, 2", "false, 2"})
  void fullRefreshThatClearedAReaderMustBeFinished(boolean quarantines, int commitsUntilCrash) {
    TransformBuilder keep = keep(WriteMode.MERGE, KeySpec.of("id"));
    rig.with(fetch(quarantines), keep, later()).run();
    rig.run();
    if (commitsUntilCrash == 0) {
      rig.with(fetch(quarantines), keep, later().checks(List.of(Check.rowCountAtLeast(9))));
    }
    rig.runUntilCrash(commitsUntilCrash, RunOptions.ALL.fullyRefreshed());
    rig.with(fetch(quarantines), keep, later());

    assertThat(rig.failure("fetch")).contains("did not finish", "keep", "--full-refresh again");
    assertThat(rig.rows("out")).containsExactly("1");
    assertThat(rig.millrace.plan(RunOptions.ALL).entries().get(0).action())
        .isEqualTo(Forecast.Action.STOP);
    assertThat(rig.millrace.preview(RunOptions.ALL).transform("fetch").status())
        .isEqualTo(Status.SUCCEEDED);

    rig.run(RunOptions.ALL.fullyRefreshed());
    rig.run();
    assertThat(rig.rows("out")).isEqualTo(rig.rows("later")).containsExactly("1", "2");
  }

  @Test
  void fullRefreshThatClearedNothingNeedNotBeRepeated() {
    List<Check> impossible = List.of(Check.rowCountAtLeast(9));
    rig.with(fetch(false), keep(WriteMode.MERGE, KeySpec.of("id"))).run();
    rig.with(fetch(false), keep(WriteMode.MERGE, KeySpec.of("id")).checks(impossible));
    rig.millrace.run(RunOptions.ALL.fullyRefreshed());

    rig.with(fetch(false), keep(WriteMode.MERGE, KeySpec.of("id"))).run();

    assertThat(rig.rows("out")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fullRefreshThatSetsNoCursorDropsTheOldOne(boolean quarantines) {
    TransformBuilder keep = keep(WriteMode.MERGE, KeySpec.of("id"));
    rig.with(fetch(quarantines), keep).run();
    Compute nothing = args -> args.context().frameOf(Numbered.class, List.of());
    rig.with(fetch(quarantines).compute(nothing), keep).run(RunOptions.ALL.fullyRefreshed());

    rig.with(fetch(quarantines), keep).run();

    assertThat(rig.rows("out")).containsExactly("1");
  }

  private String refusal(RunOptions options) {
    TransformResult result = rig.millrace.run(options.fullyRefreshed()).transform("fetch");
    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(rig.millrace.plan(options.fullyRefreshed()).entries().get(0).action())
        .isEqualTo(Forecast.Action.STOP);
    return result.failure().message();
  }

  /** Emits the next two ids, and fails between them in its second run. */
  private static TransformBuilder pages() {
    AtomicInteger runs = new AtomicInteger();
    return Transforms.emitting()
        .always()
        .compute(
            args -> {
              args.emitter("out").emit(NEXT_ID.apply(args));
              if (runs.incrementAndGet() == 2) {
                Transforms.fail();
              }
              args.emitter("out").emit(NEXT_ID.apply(args));
              return null;
            });
  }

  @Test
  void generatorWithNoInputTellsHowToUndoBatchesThatOutlivedItsCursor() {
    rig.with(pages()).run();
    rig.attempt();

    assertThat(rig.run().transform("emit").warnings())
        .singleElement()
        .asString()
        .contains("'out'", "twice", "restore version 2");
    rig.millrace.datasets().restore(new DatasetName("out"), 2);
    rig.run();
    assertThat(rig.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void generatorWithAnUnchangedInputTakesItsBatchesBackToItsCursor() {
    rig.with(pages().input("raw")).run();
    rig.attempt();

    assertThat(rig.run().transform("emit").warnings()).isEmpty();
    assertThat(rig.rows("out")).containsExactly("1", "2", "3", "4");
  }
}
