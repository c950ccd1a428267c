package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.currentTimestamp;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Digits;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.UserFunction;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.local.LocalEngineProvider;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The examples of {@code docs/frames.md}, and the actions. */
class FrameExamplesTest {
  record Order(
      long id,
      long customer,
      String status,
      @Digits(precision = 10, scale = 2) BigDecimal amount) {}

  record Customer(long id, String name) {}

  record Total(String name, BigDecimal total) {}

  private final Engine<?> engine = new LocalEngineProvider().open(EngineRequest.defaults());
  private final Frame orders =
      Frame.fromRecords(
          Order.class,
          List.of(
              new Order(1, 7, "paid", new BigDecimal("0.10")),
              new Order(2, 7, "paid", new BigDecimal("0.20")),
              new Order(3, 8, "open", BigDecimal.TEN)),
          engine::rows);
  private final Frame customers =
      Frame.fromRecords(
          Customer.class,
          List.of(new Customer(7, "Ada Byron"), new Customer(8, null)),
          engine::rows);

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  @Test
  void aQueryIsCollectedIntoRecords() {
    List<Total> totals =
        orders
            .filter(col("status").eq("paid"))
            .as("o")
            .join(customers.as("c"), col("o.customer").eq(col("c.id")))
            .groupBy("name")
            .agg(sum("amount").as("total"))
            .orderBy(desc("total"))
            .collect(Total.class);

    assertThat(totals).containsExactly(new Total("Ada Byron", new BigDecimal("0.30")));
  }

  @Test
  void aWindowGivesRunningTotals() {
    WindowSpec history = Window.partitionBy("customer").orderBy("id");
    Frame running = orders.withColumn("so_far", sum("amount").over(history));
    Frame latest = orders.dropDuplicates(List.of("customer"), desc("id"));

    assertThat(running.orderBy("id").collectAsList())
        .extracting(row -> row.getDouble("so_far"))
        .containsExactly(0.1, 0.3, 10.0);
    assertThat(latest.collect(Order.class)).extracting(Order::id).containsExactlyInAnyOrder(2L, 3L);
  }

  @Test
  void aLambdaIsAFunction() {
    UserFunction slug = udf("slug", String.class, String.class, name -> name.replace(' ', '-'));
    Frame named = customers.withColumn("slug", slug.apply(col("name")));

    assertThat(named.orderBy("id").collectAsList())
        .extracting(row -> row.getString("slug"))
        .containsExactly("Ada-Byron", null);
  }

  @Test
  void countingACountCountsItsRows() {
    Frame counts = orders.groupBy("customer").agg(count());

    assertThat(counts.select(count()).first().orElseThrow().getLong(0)).isEqualTo(2);
    assertThat(counts.orderBy(count().desc()).first().orElseThrow().getLong("customer"))
        .isEqualTo(7);
    assertThat(counts.isEmpty()).isFalse();
  }

  @Test
  void theClockStandsStillWithinAnInput() {
    Frame stamped = orders.withColumn("a", currentTimestamp()).withColumn("b", currentTimestamp());

    assertThat(stamped.filter(col("a").eq(col("b"))).count()).isEqualTo(3);
  }
}
