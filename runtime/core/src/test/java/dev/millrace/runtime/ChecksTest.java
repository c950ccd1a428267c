package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.oddThenEven;
import static dev.millrace.runtime.Transforms.ticking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChecksTest extends ProjectTestBase {

  @BeforeEach
  void start() {
    project =
        TestProject.inMemory(folder)
            .write("raw/1.csv", "id,amount,code", "1,10,DE", "2,-5,FR", "2,,fr", ",7,XX")
            .write("lookup/1.csv", "country", "DE", "FR", "FR");
  }

  private static TransformBuilder checked(Check... checks) {
    return copying("orders", "raw").input("lookup").output("orders").checks(List.of(checks));
  }

  static Stream<Arguments> violations() {
    return Stream.of(
            Map.entry(Check.that("positive", col("amount").gt(0)), 1),
            Map.entry(Check.notNull("id", "amount"), 2),
            Map.entry(Check.unique("id"), 2),
            Map.entry(Check.unique("id", "code"), 0),
            Map.entry(Check.primaryKey("id"), 3),
            Map.entry(Check.allowedValues("code", "DE", "FR"), 2),
            Map.entry(Check.range("amount", 7, 10), 1),
            Map.entry(Check.pattern("code", "[A-Z]"), 4),
            Map.entry(Check.pattern("code", "[A-Z]+"), 1),
            Map.entry(Check.references("code", "lookup", "country"), 2),
            Map.entry(Check.rowCount(4, 4), 0),
            Map.entry(Check.rowCountAtLeast(5), 1),
            Map.entry(Check.aggregate("total", sum("amount").lt(12)), 1),
            Map.entry(Check.schema(Schema.parse("code: string, id: long, amount: long")), 0),
            Map.entry(Check.schema(Schema.parse("id: long")), 1),
            Map.entry(Check.hasColumns(Schema.parse("id: long")), 0),
            Map.entry(Check.hasColumns(Schema.parse("id: int")), 1))
        .map(each -> Arguments.of(each.getKey(), each.getValue()));
  }

  @ParameterizedTest
  @MethodSource("violations")
  void eachCheckCountsWhatBreaksIt(Check check, long expected) {
    assertThat(project.with(checked(check.orWarn())).run().transform("orders").checks())
        .singleElement()
        .extracting(CheckResult::violations)
        .isEqualTo(expected);
    assertThat(project.rows("orders")).hasSize(4);
  }

  @Test
  void failingCheckLeavesTheEarlierVersionAndStopsReaders() {
    project.with(checked()).run();
    RunResult result =
        project
            .with(
                checked(Check.that("positive", col("amount").gt(0))),
                copying("report", "orders").output("report"))
            .attempt();

    Failure failure = result.transform("orders").failure();
    assertThat(failure.message()).isEqualTo("check 'positive' failed on orders: 1 row breaks it");
    assertThat(failure.samples()).containsExactly("positive: id=2, amount=-5, code=FR");
    assertThat(result.transform("report").status()).isEqualTo(Status.UPSTREAM_FAILED);
    assertThat(project.table("orders").version()).isZero();
  }

  public static final class Orders {
    public record Split(@Output("all") Frame all, @Output("large") Frame large) {}

    @Transform
    public Split orders(@Input("raw") Frame raw) {
      return new Split(raw, raw.filter(col("amount").gt(100)));
    }

    @Checks(value = "orders", output = "large")
    public List<Check> largeOrders() {
      return List.of(Check.rowCountAtLeast(1));
    }
  }

  @Test
  void noOutputIsCommittedWhenOneFails() {
    assertThat(project.with(Orders.class).failure("orders"))
        .contains("'row_count' failed on large", "over 0 rows");
    assertThat(project.millrace.datasets().list()).isEmpty();
  }

  @Test
  void quarantineKeepsEachRowWithTheChecksThatItBroke() {
    project
        .with(
            checked(
                Check.notNull("amount").orQuarantine("rejects"),
                Check.pattern("code", "[A-Z]+").orQuarantine("rejects"),
                Check.notNull("id").orDrop(),
                Check.primaryKey("id")))
        .run();

    assertThat(project.rows("orders")).containsExactly("1|10|DE", "2|-5|FR");
    assertThat(project.rows("rejects"))
        .containsExactly("2|null|fr|not_null(amount), pattern(code)");
    project.run(RunOptions.ALL.forced());
    assertThat(project.rows("rejects")).hasSize(1);
  }

  @Test
  void keysAreJudgedOnTheWholeDatasetInIncrementalRuns() {
    Function<Check, TransformBuilder> keyed =
        check -> copying("ids", "in").output("ids").incremental().checks(List.of(check));
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2);
    project.with(keyed.apply(Check.primaryKey("id"))).run();
    project.storeIds("in", WriteMode.APPEND, 2, 3);
    assertThat(project.failure("ids")).contains("2 rows break it");

    project.with(keyed.apply(Check.primaryKey("id").orQuarantine("repeats"))).run();
    project.storeIds("in", WriteMode.APPEND, 1);
    project.run();

    assertThat(project.rows("ids")).containsExactly("1", "2", "3");
    assertThat(project.rows("repeats")).containsExactly("1|primary_key(id)", "2|primary_key(id)");
  }

  @Test
  void inputChecksRunBeforeTheTransformAndInPreviews() {
    project.with(
        copying("total", "raw")
            .inputChecks("raw", List.of(Check.range("amount", 0, 100).orQuarantine("rejects")))
            .compute(args -> args.frame("raw").agg(sum("amount"))));

    RunResult preview = project.millrace.preview(RunOptions.ALL);

    assertThat(TestProject.rows(preview.rows("total"))).containsExactly("17");
    assertThat(TestProject.rows(preview.rows("rejects"))).containsExactly("2|-5|FR|range(amount)");
  }

  @Test
  void batchOfAnEmitterIsCheckedBeforeItsCommit() {
    project.storeIds("in", WriteMode.OVERWRITE, 1, 2, 3);
    project.with(oddThenEven("in", () -> {}).checks(List.of(Check.that("odd", col("id").ne(2)))));
    assertThat(project.failure("emit")).contains("'odd' failed");
    assertThat(project.rows("out")).containsExactly("1", "3");

    project
        .with(
            oddThenEven("in", () -> {})
                .checks(
                    List.of(
                        Check.that("small", col("id").lt(3)).orQuarantine("rejects"),
                        Check.rowCount(2, 2).orWarn())))
        .run();
    assertThat(project.rows("out")).containsExactly("1", "2");
    assertThat(project.rows("rejects")).containsExactly("3|small");
  }

  @Test
  void rowsCheckedAreTheRowsCommittedWhenTheTransformIsNotDeterministic() {
    for (Check check : List.of(Check.range("tick", 1, 4), Check.range("tick", 1, 4).orDrop())) {

      project.with(checked(check).compute(ticking())).run();

      assertThat(project.rows("orders")).containsExactly("1", "2", "3", "4");
    }
  }

  @Test
  void ruleAboutTheWholeDatasetCannotDropRows() {
    assertThatThrownBy(() -> Check.rowCountAtLeast(1).orDrop())
        .hasMessageContaining("no rows to drop");
  }
}
