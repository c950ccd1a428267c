package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.ScanRequest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the optimizer does, as sources and lambdas see it. */
class OptimizerTest extends EngineFixture {
  private final ScatteredSource orders =
      ScatteredSource.of(
          "id: int, customer: int, amount: string, note: string",
          IntStream.range(0, 40)
              .mapToObj(id -> row(id, id % 4, id % 4 == 0 ? "n/a" : "" + id, "note"))
              .toList(),
          2);
  private final ScatteredSource customers =
      ScatteredSource.of(
          "customer: int, country: string", List.of(row(1, "DE"), row(2, "FR"), row(3, "DE")), 3);

  private static List<String> filters(ScatteredSource source) {
    return source.requests.get(0).filters().stream().map(Term::toString).toList();
  }

  @Test
  void sourcesAreAskedOnlyForTheColumnsAndRowsThatAJoinNeeds() {
    Frame french =
        frame(orders)
            .join(frame(customers), "customer")
            .filter(col("country").eq("FR").and(col("id").lt(9)))
            .select("id");

    assertThat(rows(french)).containsExactly(row(2), row(6));
    assertThat(orders.requests.get(0).columns()).containsExactly(0, 1);
    assertThat(filters(customers)).containsExactly("(country = 'FR')");
    assertThat(filters(orders)).containsExactly("(id < 9)", "(customer >= 2)", "(customer <= 2)");
  }

  @Test
  void eachSideGetsWhatAnOrImpliesForIt() {
    Expr either =
        col("country")
            .eq("FR")
            .and(col("id").eq(2))
            .or(col("country").eq("US").and(col("id").eq(3)));

    assertThat(rows(frame(orders).join(frame(customers), "customer").filter(either).select("id")))
        .containsExactly(row(2));
    assertThat(filters(customers))
        .singleElement()
        .asString()
        .contains("'FR'", "'US'")
        .doesNotContain("id");
  }

  @Test
  void aCastThatCanFailStaysBehindTheJoinOrFilterThatGuardsIt() {
    Expr amount = col("amount").cast(Type.INT);
    Frame known = frame(orders).join(frame(customers), "customer");

    assertThat(known.filter(amount.gt(37)).count()).isEqualTo(2);
    assertThat(
            frame(orders)
                .filter(col("customer").gt(0))
                .withColumn("n", amount)
                .filter(col("n").gt(37))
                .count())
        .isEqualTo(2);
    assertThat(known.join(frame("n: int", List.of(row(5))), amount.eq(col("n"))).count())
        .isEqualTo(1);
    assertThatThrownBy(() -> frame(orders).filter(amount.gt(37)).count())
        .isInstanceOf(DataException.class);
  }

  @Test
  void aPartThatIsReadTwiceIsComputedOnce() {
    Frame counts =
        frame(orders)
            .groupBy("customer")
            .agg(count().as("n"), max("id").as("last"), max("note").as("unused"));

    Frame both =
        counts
            .select("customer", "n")
            .join(counts.select("customer", "last"), "customer")
            .filter(col("customer").eq(1));

    assertThat(rows(both)).containsExactly(row(1, 10L, 37));
    assertThat(orders.requests)
        .singleElement()
        .extracting(ScanRequest::columns)
        .isEqualTo(List.of(0, 1));
  }

  @Test
  void aPlanThatDoublesAtEveryStepTakesLinearTime() {
    Frame frame = frame(customers);
    for (int step = 0; step < 60; step++) {
      frame = frame.union(frame).distinct();
    }

    assertThat(frame.count()).isEqualTo(3);
  }

  @Test
  void aPlanThatALoopMadeThousandsOfStepsDeepStillRuns() {
    Frame frame = frame(customers).filter(col("customer").eq(1)).select("customer");
    for (int step = 0; step < 5000; step++) {
      frame = frame.withColumn("customer", col("customer").plus(1)).filter(col("customer").gt(0));
    }

    assertThat(rows(frame)).containsExactly(row(5001));
  }

  @Test
  void anEmptySideSparesReadingTheOther() {
    assertThat(
            frame(orders)
                .join(frame(customers).filter(col("country").eq("US")), "customer")
                .count())
        .isZero();
    assertThat(orders.opened).hasValue(0);
  }

  @Test
  void aSharedPartMakesOnlyTheRowsThatSomeReaderWants() {
    Frame counts = frame(orders).groupBy("customer").agg(count().as("n"));

    assertThat(
            rows(
                counts
                    .filter(col("customer").eq(1))
                    .union(counts.filter(col("customer").eq(3)))
                    .orderBy("customer")))
        .containsExactly(row(1, 10L), row(3, 10L));
    assertThat(filters(orders)).containsExactly("((customer = 1) OR (customer = 3))");
  }
}
