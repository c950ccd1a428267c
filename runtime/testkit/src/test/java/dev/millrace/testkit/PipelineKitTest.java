package dev.millrace.testkit;

import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Input;
import dev.millrace.api.OnSuccess;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PipelineKitTest {
  private static final String FIRST_VISITS =
      """
      page  | seconds
      home  | 30
      home  | 12
      about | 45
      about | 3
      """;

  @RegisterExtension final PipelineKit kit = PipelineKit.of(Visits.class);

  record Visit(String page, int seconds) {}

  @Test
  void runsThePipelineAndHoldsItsDatasets() {
    kit.given("raw_visits", FIRST_VISITS).run();

    kit.assertThat("pages/popular")
        .hasSchema("page: string, visits: long")
        .hasRows(
            """
            page | visits
            home | 2
            """);
    assertThat(kit.log("popular")).containsExactly("popular pages are ready");
    assertThat(kit.commits("visits/archive")).containsExactly(2L, 2L);
  }

  @Test
  void givesAnUnstoredResultThatWasPassedOn() {
    kit.given("raw_visits", FIRST_VISITS).run();

    kit.assertThat("perPage").hasRowsInOrder("page | visits \n home | 2 \n about | 1");
  }

  @Test
  void givesEveryRowOfALongFinalResult() {
    List<Visit> visits =
        IntStream.range(0, 50).mapToObj(page -> new Visit("p" + page, 20)).toList();
    kit.given("visits/long", Rows.of(Visit.class, visits)).run("perPage");

    kit.assertThat("perPage").hasRowCount(50);
  }

  @Test
  void runsOneTransformOnRowsThatStandInForAnUnstoredResult() {
    kit.given("perPage", "page | visits \n home | 1 \n shop | 7");

    RunResult result = kit.run("popular");

    assertThat(result.transforms()).extracting(TransformResult::name).containsExactly("popular");
    kit.assertThat("pages/popular").onColumns("page").hasRows("page \n shop");
  }

  @Test
  void leavesOutTransformsWhoseOutputsWereGiven() {
    kit.given("raw_visits", FIRST_VISITS)
        .given("visits/long", Rows.of(new Visit("x", 1), new Visit("x", 2)));

    assertThat(kit.run().transforms())
        .extracting(TransformResult::name)
        .doesNotContain("longVisits");
    kit.assertThat("pages/popular").hasRows("page | visits \n x | 2");
  }

  @Test
  void followsASequenceOfIncrementalRuns() {
    kit.given("raw_visits", Rows.of(new Visit("home", 30)));
    assertThat(kit.run().transform("longVisits").incremental()).isFalse();
    assertThat(kit.run().transform("longVisits").status()).isEqualTo(Status.CURRENT);

    kit.append("raw_visits", Rows.of(new Visit("shop", 60), new Visit("shop", 2)));
    assertThat(kit.run().transform("longVisits").incremental()).isTrue();

    assertThat(kit.records("visits/long", Visit.class))
        .containsExactlyInAnyOrder(new Visit("home", 30), new Visit("shop", 60));
    kit.assertIncrementalEqualsRebuild();
  }

  @Test
  void showsWhereIncrementalRunsDifferFromARebuild() {
    kit.given("raw_visits", FIRST_VISITS).run();
    kit.param("seconds", 40).append("raw_visits", "page | seconds \n shop | 50").run();

    assertThatThrownBy(kit::assertIncrementalEqualsRebuild)
        .hasMessage(
            """
            'visits/long' does not have the rows that a rebuild gives:
                        page  seconds
            ----------  ----  -------
            unexpected  home  30
            unexpected  home  12
            """);

    kit.run(RunOptions.ALL.fullyRefreshed());
    kit.assertIncrementalEqualsRebuild();
  }

  @Test
  void hasNothingToCompareBeforeAnIncrementalRun() {
    assertThatThrownBy(kit::assertIncrementalEqualsRebuild)
        .hasMessageContaining("No incremental transform has run");
  }

  @Test
  void aFailedTransformFailsTheTestUnlessItIsExpected() {
    kit.given("raw_visits", "page: string | seconds \n null | 99");

    assertThatThrownBy(kit::run)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("longVisits failed", "not_null(page)", "seconds=99");
    assertThat(kit.runToFailure("longVisits").message()).contains("not_null(page)");
    assertThat(kit.log("longVisits")).containsExactly("longVisits needs attention");
  }

  @Test
  void anExpectedFailureThatStaysAwayFailsTheTest() {
    kit.given("raw_visits", FIRST_VISITS);

    assertThatThrownBy(kit::runToFailure)
        .hasMessage("A transform was expected to fail, but none did.");
  }

  @Test
  void readsFilesAsSourcesAreRead(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("visits.csv"), "page;seconds\nhome;11\nhome;1\n");

    kit.given("raw_visits", Rows.file(file.toString())).run("longVisits");

    kit.assertThat("visits/long").hasRows(Rows.of(new Visit("home", 11)));
  }

  @Test
  void namesWhatThereIsWhenANameIsUnknown() {
    kit.given("raw_visits", FIRST_VISITS).run("longVisits");

    assertThatThrownBy(() -> kit.rows("visits/lng"))
        .hasMessage(
            "Nothing has made or given 'visits/lng' (closest: 'visits/long'). There is: [raw_visits, visits/long]");
  }

  static final class Greeter {
    final List<String> sent = new ArrayList<>();

    @Transform
    Frame greet(@Input(id = "8f1c") Frame people, TransformContext context) {
      return people.withColumn(
          "greeting", lit(context.resource(Locale.class).getLanguage() + context.secret("MARK")));
    }

    @OnSuccess
    void send(TransformContext context) {
      sent.add(context.name());
    }
  }

  @Test
  void takesAReadyMadeObjectWithSecretsResourcesAndIds() {
    Greeter greeter = new Greeter();
    PipelineKit greetings =
        PipelineKit.ofObject(greeter).secret("MARK", "!").resource(Locale.ITALY);

    greetings.given("8f1c", "name \n Ada").run();

    greetings.assertThat("greet").hasRows("name | greeting \n Ada | it!");
    assertThat(greeter.sent).containsExactly("greet");
  }
}
