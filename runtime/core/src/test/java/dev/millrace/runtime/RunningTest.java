package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Rig.copying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Hook;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningTest {
  @TempDir Path folder;
  private Rig rig;
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() {
    rig =
        Rig.inMemory(folder, builder -> builder.environment(Map.of("TOKEN", "s3cret-token")))
            .write("raw/1.csv", "id", "1", "0");
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  private static TransformBuilder effect(String name, Hook work) {
    return TransformDefinition.builder(name)
        .noResult()
        .compute(
            args -> {
              work.run(args.context());
              return null;
            });
  }

  private static TransformBuilder reading(String name, String transform) {
    return TransformDefinition.builder(name)
        .inputFrom(transform)
        .compute(args -> args.frame(transform));
  }

  @Test
  void independentTransformsRunSideBySide() {
    CountDownLatch both = new CountDownLatch(2);
    Hook meet =
        context -> {
          both.countDown();
          assertThat(both.await(1, TimeUnit.MINUTES)).isTrue();
        };

    assertThat(rig.with(effect("a", meet), effect("b", meet)).attempt().succeeded()).isTrue();
  }

  @Test
  void failureStopsOnlyWhatDependsOnIt() {
    rig.with(
        copying("broken", "lookup")
            .output("a")
            .onFailure(context -> seen.add(context.error().orElseThrow().getMessage())),
        copying("after", "a").output("b").onFailure(context -> seen.add("held up")),
        effect("later", context -> seen.add("later")).depends("after"),
        copying("apart", "raw").output("c"));

    RunResult result = rig.attempt();

    assertThat(
            Stream.of("broken", "after", "later", "apart")
                .map(name -> result.transform(name).status()))
        .containsExactly(
            Status.FAILED, Status.UPSTREAM_FAILED, Status.UPSTREAM_FAILED, Status.SUCCEEDED);
    assertThat(seen).singleElement().asString().contains("lookup");
  }

  @Test
  void errorInAnUnstoredResultIsItsOwnTransformsFailure() {
    rig.with(
        copying("ratio", "raw")
            .compute(args -> args.frame("raw").select(lit(1).divide(col("id")).as("ratio"))),
        reading("pass", "ratio"),
        reading("keep", "pass").output("out"));

    RunResult result = rig.attempt();

    assertThat(result.transforms())
        .extracting(TransformResult::status)
        .containsExactly(Status.FAILED, Status.UPSTREAM_FAILED, Status.UPSTREAM_FAILED);
    assertThat(result.transform("ratio").failure().message()).contains("id", "division by zero");
  }

  private static final AtomicInteger EVALUATED = new AtomicInteger();

  @Test
  void resultWithSeveralReadersIsComputedOnce() {
    EVALUATED.set(0);
    rig.with(
            copying("shared", "raw")
                .compute(
                    args ->
                        args.frame("raw")
                            .select(
                                udf(
                                        "tick",
                                        Long.class,
                                        Integer.class,
                                        id -> EVALUATED.incrementAndGet())
                                    .apply(col("id"))
                                    .as("tick"))),
            reading("a", "shared").output("a"),
            reading("b", "shared").output("b"))
        .run();

    assertThat(rig.rows("a")).isEqualTo(rig.rows("b")).containsExactly("1", "2");
  }

  @Test
  void longChainOfUnstoredResultsRuns() {
    List<Object> chain = new ArrayList<>(List.of(copying("t0", "raw")));
    for (int i = 1; i <= 600; i++) {
      String before = "t" + (i - 1);
      chain.add(
          reading("t" + i, before)
              .compute(args -> args.frame(before).select(col("id").plus(1).as("id"))));
    }

    assertThat(Rig.rows(rig.with(chain.toArray()).run().rows("t600")))
        .containsExactly("600", "601");
  }

  @Test
  void hookThatThrowsNeitherUndoesACommitNorHidesTheError() {
    Hook throwing = context -> GeneratorTest.fail();
    RunResult result =
        rig.with(
                copying("good", "raw").output("out").onSuccess(throwing),
                effect("bad", context -> context.secret("MISSING")).onFailure(throwing))
            .attempt();

    assertThat(result.transform("good").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(result.transform("bad").failure().message()).contains("'MISSING' is not set");
    assertThat(result.transforms())
        .allSatisfy(
            each -> assertThat(each.warnings()).singleElement().asString().contains("hook threw"));
  }

  @Test
  void previewCommitsNothingAndFiresNoHook() {
    rig.with(
        copying("a", "raw").output("a").onSuccess(context -> seen.add("hook")),
        copying("b", "a").output("b"),
        effect("mail", context -> seen.add("mail")));

    assertThat(Rig.rows(rig.millrace.preview(RunOptions.ALL).rows("b"))).containsExactly("0", "1");
    assertThat(rig.millrace.datasets().list()).isEmpty();
    assertThat(seen).isEmpty();
  }

  @Test
  void filesFetchedByADependencyAreSeen() {
    rig.with(
            effect("fetch", context -> rig.write("raw/2.csv", "id", "5")),
            copying("load", "raw").output("out").depends("fetch"))
        .run();

    assertThat(rig.rows("out")).containsExactly("0", "1", "5");
  }

  private static int count(TransformContext context) {
    return Integer.parseInt(
        context.state().merge("runs", "1", (old, one) -> "" + (Integer.parseInt(old) + 1)));
  }

  @Test
  void stateIsKeptOnlyWhenItsTransformSucceeds() {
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
    TransformBuilder fetch =
        TransformDefinition.builder("fetch")
            .compute(
                args ->
                    args.context()
                        .frameOf(
                            GeneratorTest.Id.class,
                            List.of(new GeneratorTest.Id(count(args.context())))));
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
    TransformBuilder fetch =
        copying("fetch", "raw")
            .takesContext()
            .compute(
                args ->
                    args.context()
                        .frameOf(
                            GeneratorTest.Id.class,
                            List.of(new GeneratorTest.Id(count(args.context())))));
    rig.with(
            fetch,
            reading("latest", "fetch").output("latest"),
            reading("log", "fetch").output(StoreSpec.of(new DatasetName("log"), WriteMode.APPEND)))
        .run();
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

  @Test
  void secretsReachNeitherMessagesNorState() {
    RunResult result =
        rig.with(
                effect(
                    "leak",
                    context -> {
                      context.log("using " + context.secret("TOKEN"));
                      throw new IOException("refused " + context.secret("TOKEN"));
                    }),
                effect("keep", context -> context.state().put("token", context.secret("TOKEN"))))
            .attempt();

    assertThat(result.transform("leak").failure().trace())
        .contains("refused ***")
        .doesNotContain("s3cret");
    assertThat(result.transform("keep").failure().message()).contains("holds a secret");
    assertThat(rig.events)
        .filteredOn(RunEvent.Logged.class::isInstance)
        .singleElement()
        .asString()
        .contains("using ***");
  }

  @Test
  void stuckTransformTimesOutAndCannotCommitLater() throws Exception {
    CompletableFuture<Thread> stuck = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    rig.with(
        copying("stuck", "raw")
            .output("out")
            .takesContext()
            .timeout(Duration.ofMillis(500))
            .compute(
                args -> {
                  stuck.complete(Thread.currentThread());
                  released.join();
                  Thread.interrupted();
                  return args.frame("raw");
                }));

    assertThat(rig.failure("stuck")).contains("timeout of 0.5 s");
    released.complete(true);
    stuck.get(1, TimeUnit.MINUTES).join();
    assertThat(rig.has("out")).isFalse();
  }

  @Test
  void interruptCancelsTheRun() {
    Thread caller = Thread.currentThread();
    RunResult result =
        rig.with(
                effect(
                    "slow",
                    context -> {
                      caller.interrupt();
                      new CountDownLatch(1).await();
                    }),
                effect("next", context -> seen.add("ran")).depends("slow"))
            .attempt();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.transform("slow").failure().message()).isEqualTo("The run was cancelled.");
    assertThat(seen).isEmpty();
  }
}
