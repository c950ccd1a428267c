package dev.millrace.runtime.model;

import static dev.millrace.api.frame.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Disturbance;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.model.Oracle.Asked;
import dev.millrace.runtime.model.Oracle.Outcome;
import dev.millrace.runtime.run.Forecast;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** Plans and runs the project, and holds both against the oracle. */
record Runs(Project project, Expectations expected) {
  private static final String REPEATED_KEYS = "rows with the key";

  /** Returns its plan if it stopped, and otherwise null. */
  Forecast.Entry run(Asked asked, Disturbance disturbance) {
    RunOptions options = options(asked);
    Forecast forecast = plan(options);
    AtomicReference<RunResult> ended = new AtomicReference<>();
    if (project.attempt(disturbance, millrace -> ended.set(millrace.run(options)))) {
      expected.advance("a crash", ledger -> interrupted(ledger, asked));
      expected.noteCrash();
      return null;
    }
    TransformResult result = ended.get().transform(project.names.transform());
    boolean wasSettled = expected.isSettled();
    boolean stopped = result.status() == Status.FAILED;
    String event =
        stopped
            ? "the stop '" + result.failure().message() + "'"
            : result.status() + ", as " + result.reason();
    if (stopped && result.failure().message().contains(REPEATED_KEYS)) {
      expected.noteRecovery();
      expected.advance(event, ledger -> repeatsKeys(ledger) ? List.of(ledger) : List.of());
      return null;
    }
    if (wasSettled) {
      forecast
          .entries()
          .forEach(entry -> compare(entry, ended.get().transform(entry.step().name())));
    }
    expected.noteRecovery();
    expected.ledgers().forEach(ledger -> expected.past().addAll(interrupted(ledger, asked)));
    expected.advance(
        event,
        ledger ->
            outcomes(ledger, asked).stream()
                .filter(outcome -> outcome.stops() == stopped)
                .map(outcome -> stopped ? ledger : outcome.build().finished())
                .toList());
    expected.verify();
    if (stopped) {
      if (wasSettled) {
        assertThat(disturbance.writes())
            .as("the writes of %s", event)
            .isSubsetOf("write _millrace/format.json");
      }
      Forecast.Entry stop = underTest(wasSettled ? forecast : plan(options));
      checkWaysOn(stop.waysOn(), event);
      return stop;
    }
    checkAfterSuccess(options, ended.get());
    return null;
  }

  /** Takes one of the ways on, if a run would stop. */
  void answer(int choice, Disturbance disturbance) {
    List<WayOn> ways =
        underTest(plan(RunOptions.ALL.selecting(project.names.transform()))).waysOn();
    if (!ways.isEmpty()) {
      expected.advance(
          "a plan to stop",
          ledger ->
              outcomes(ledger, Asked.PLAIN).contains(Outcome.STOP) ? List.of(ledger) : List.of());
      Asked asked = Asked.valueOf(ways.get(choice % ways.size()).name());
      if (asked == Asked.FULL_REFRESH || expected.ledgers().stream().noneMatch(this::repeatsKeys)) {
        run(asked, disturbance);
      } else {
        expectRefusalOfRepeatedKeys(options(asked));
      }
    }
  }

  private boolean repeatsKeys(Ledger ledger) {
    List<Row> rows = ledger.contents().out();
    return project.code.shape().hasKeys()
        && ledger.code() != null
        && !ledger.code().shape().hasKeys()
        && rows.stream().map(Row::key).distinct().count() < rows.size();
  }

  /** A plan reads no rows, so only the run can tell that they do not fit a keyed mode. */
  private void expectRefusalOfRepeatedKeys(RunOptions options) {
    RunResult result = project.ask(Disturbance.none(), millrace -> millrace.run(options));
    assertThat(result.transforms().get(0).failure())
        .extracting(Failure::message)
        .asString()
        .contains(REPEATED_KEYS);
  }

  private List<Ledger> interrupted(Ledger ledger, Asked asked) {
    List<Ledger> left = new ArrayList<>(List.of(ledger));
    outcomes(ledger, asked).stream()
        .filter(outcome -> !outcome.stops())
        .forEach(outcome -> left.addAll(outcome.build().interrupted(ledger, outcome.restarts())));
    return left;
  }

  private List<Outcome> outcomes(Ledger ledger, Asked asked) {
    return new Oracle(ledger, project.code, project.feed).outcomes(asked);
  }

  private void checkWaysOn(List<WayOn> ways, String stop) {
    assertThat(ways).as("the ways on from %s", stop).contains(WayOn.FULL_REFRESH);
    Shape shape = project.code.shape();
    if (shape != Shape.DERIVED
        && shape != Shape.PLAIN_APPEND
        && expected.ledgers().stream().allMatch(ledger -> ledger.failed() == null)) {
      assertThat(ways).as("the ways on from %s", stop).contains(WayOn.KEEP_ROWS);
    }
  }

  private void checkAfterSuccess(RunOptions options, RunResult result) {
    assertThat(result.transforms()).extracting(TransformResult::failure).containsOnlyNulls();
    if (options.select().isEmpty()) {
      List<String> rows =
          project.stored().out().stream()
              .map(row -> String.join("|", List.of(row.split("\\|", -1)).subList(0, 5)))
              .toList();
      assertThat(project.rows("copy"))
          .as("the reader's rows")
          .containsExactlyInAnyOrderElementsOf(rows);
      assertThat(project.rows("count"))
          .as("the count")
          .containsExactly(Integer.toString(rows.size()));
      assertThat(project.rows("totals"))
          .as("the totals")
          .containsExactlyInAnyOrderElementsOf(totalsOf(rows));
    }
    Forecast.Entry next = underTest(plan(RunOptions.ALL.selecting(project.names.transform())));
    assertThat(next.action())
        .as("the next plan, as %s", next.reason())
        .isEqualTo(
            project.code.shape().reads == Shape.Reads.NOTHING
                ? Forecast.Action.INCREMENTAL
                : Forecast.Action.CURRENT);
  }

  /** For each key, its number of rows and its highest id. */
  private static List<String> totalsOf(List<String> rows) {
    return rows.stream()
        .map(row -> row.split("\\|", -1))
        .collect(
            Collectors.groupingBy(
                row -> row[1], Collectors.summarizingLong(row -> Long.parseLong(row[0]))))
        .entrySet()
        .stream()
        .map(key -> key.getKey() + "|" + key.getValue().getCount() + "|" + key.getValue().getMax())
        .toList();
  }

  private static void compare(Forecast.Entry planned, TransformResult result) {
    Forecast.Action done =
        switch (result.status()) {
          case CURRENT -> Forecast.Action.CURRENT;
          case FAILED -> Forecast.Action.STOP;
          case SUCCEEDED ->
              !result.incremental()
                  ? Forecast.Action.SNAPSHOT
                  : planned.step().definition().incremental().isPresent()
                      ? Forecast.Action.INCREMENTAL
                      : Forecast.Action.MAINTAIN;
          case ABORTED, UPSTREAM_FAILED -> Forecast.Action.AFTER_UPSTREAM;
        };
    assertThat(planned.action())
        .as(
            () ->
                "the plan for %s (%s), where the run said: %s"
                    .formatted(
                        result.name(),
                        planned.reason(),
                        result.failure() == null ? result.reason() : result.failure().trace()))
        .isIn(done, Forecast.Action.AFTER_UPSTREAM);
  }

  private Forecast plan(RunOptions options) {
    Disturbance watch = Disturbance.none();
    Forecast forecast = project.ask(watch, millrace -> millrace.plan(options));
    assertThat(watch.writes()).as("the writes of a plan").isEmpty();
    return forecast;
  }

  private static Forecast.Entry underTest(Forecast forecast) {
    return forecast.entries().get(0);
  }

  private RunOptions options(Asked asked) {
    RunOptions named = RunOptions.ALL.selecting(project.names.transform());
    return switch (asked) {
      case PLAIN -> RunOptions.ALL.maintaining(MaintainMode.ALWAYS);
      case REFRESH_ALL -> RunOptions.ALL.fullyRefreshed();
      case KEEP_ROWS -> RunOptions.ALL.selecting(project.names.output()).keepingRows();
      case RESTATE -> named.restating(col("key").eq(Oracle.RESTATED_KEY));
      case FULL_REFRESH -> named.fullyRefreshed();
    };
  }
}
