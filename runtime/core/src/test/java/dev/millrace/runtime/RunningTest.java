package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.effect;
import static dev.millrace.runtime.Transforms.reading;
import static dev.millrace.runtime.Transforms.ticking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Hook;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RunningTest extends ProjectTestBase {

  private final List<String> seen = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() {
    project =
        TestProject.inMemory(
                folder, builder -> builder.environment(Map.of("TOKEN", "s3cret-token")))
            .write("raw/1.csv", "id", "1", "0");
  }

  @Test
  void independentTransformsRunSideBySide() {
    CountDownLatch both = new CountDownLatch(2);
    Hook meet =
        context -> {
          both.countDown();
          assertThat(both.await(1, TimeUnit.MINUTES)).isTrue();
        };

    assertThat(project.with(effect("a", meet), effect("b", meet)).attempt().succeeded()).isTrue();
  }

  @Test
  void failureStopsOnlyWhatDependsOnIt() {
    project.with(
        copying("broken", "lookup")
            .output("a")
            .onFailure(context -> seen.add(context.error().orElseThrow().getMessage())),
        copying("after", "a").output("b").onFailure(context -> seen.add("held up")),
        effect("later", context -> seen.add("later")).depends("after"),
        copying("apart", "raw").output("c"));

    RunResult result = project.attempt();

    assertThat(
            Stream.of("broken", "after", "later", "apart")
                .map(name -> result.transform(name).status()))
        .containsExactly(
            Status.FAILED, Status.UPSTREAM_FAILED, Status.UPSTREAM_FAILED, Status.SUCCEEDED);
    assertThat(seen).singleElement().asString().contains("lookup");
  }

  @Test
  void errorInAnUnstoredResultIsItsOwnTransformsFailure() {
    project.with(
        copying("ratio", "raw")
            .compute(args -> args.frame("raw").select(lit(1).divide(col("id")).as("ratio"))),
        reading("pass", "ratio"),
        reading("keep", "pass").output("out"));

    RunResult result = project.attempt();

    assertThat(result.transforms())
        .extracting(TransformResult::status)
        .containsExactly(Status.FAILED, Status.UPSTREAM_FAILED, Status.UPSTREAM_FAILED);
    assertThat(result.transform("ratio").failure().message())
        .contains("Cannot compute (1.0 / CAST(id AS DOUBLE))", "division by zero");
  }

  @Test
  void resultWithSeveralReadersIsComputedOnce() {

    project
        .with(
            copying("shared", "raw").compute(ticking()),
            reading("a", "shared").output("a"),
            reading("b", "shared").output("b"))
        .run();

    assertThat(project.rows("a")).isEqualTo(project.rows("b")).containsExactly("1", "2");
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

    assertThat(TestProject.rows(project.with(chain.toArray()).run().rows("t600")))
        .containsExactly("600", "601");
  }

  @Test
  void hookThatThrowsNeitherUndoesACommitNorHidesTheError() {
    Hook throwing = context -> Transforms.fail();
    RunResult result =
        project
            .with(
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
    project.with(
        copying("a", "raw").output("a").onSuccess(context -> seen.add("hook")),
        copying("b", "a").output("b"),
        effect("mail", context -> seen.add("mail")));

    assertThat(TestProject.rows(project.millrace.preview(RunOptions.ALL).rows("b")))
        .containsExactly("0", "1");
    assertThat(project.millrace.datasets().list()).isEmpty();
    assertThat(seen).isEmpty();
  }

  @Test
  void filesFetchedByADependencyAreSeen() {
    project
        .with(
            effect("fetch", context -> project.write("raw/2.csv", "id", "5")),
            copying("load", "raw").output("out").depends("fetch"))
        .run();

    assertThat(project.rows("out")).containsExactly("0", "1", "5");
  }

  @Test
  void secretsReachNeitherMessagesNorState() {
    RunResult result =
        project
            .with(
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
    assertThat(project.events)
        .filteredOn(RunEvent.Logged.class::isInstance)
        .singleElement()
        .asString()
        .contains("using ***");
  }

  @Test
  @Timeout(120)
  void stuckTransformTimesOutAndCannotCommitLater() throws Exception {
    CompletableFuture<Thread> stuck = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    project.with(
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

    // On a busy machine, the time may be up before the transform is even called.
    do {
      assertThat(project.failure("stuck")).contains("timeout of 0.5 s");
    } while (!stuck.isDone());
    released.complete(true);
    stuck.get().join();
    assertThat(project.has("out")).isFalse();
  }

  @Test
  void interruptCancelsTheRun() {
    Thread caller = Thread.currentThread();
    RunResult result =
        project
            .with(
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
