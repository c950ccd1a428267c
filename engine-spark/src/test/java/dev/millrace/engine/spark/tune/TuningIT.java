package dev.millrace.engine.spark.tune;

import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.engine.spark.Rows.plan;
import static dev.millrace.engine.spark.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.spark.SparkEngineProvider;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TuningIT {
  private static final int LARGE = 150_000;

  private final Engine<?> engine = new SparkEngineProvider().open(EngineRequest.defaults());
  private final Watched facts =
      new Watched("id: long, kind: int", LARGE, i -> row((long) i, i % 1000));
  private final Frame large = frame(new Plan.Scan(facts));
  private final Frame kinds =
      frame(
              plan(
                  "key: int, name: string",
                  row(7, "a"),
                  row(7, "a"),
                  row(900, "a"),
                  row(5, "b"),
                  row(null, "a")))
          .filter(col("name").eq("a"));

  @AfterEach
  void close() {
    engine.close();
  }

  private Frame frame(Plan plan) {
    return Frame.of("rows", plan, engine::rows);
  }

  @Test
  void aSmallSidesKeysReachTheLargeSidesScan() {
    assertThat(large.join(kinds, col("kind").eq(col("key"))).count()).isEqualTo(450);
    assertThat(facts.filters).contains("(kind >= 7)", "(kind <= 900)");
  }

  @Test
  void aSideWhoseUnmatchedRowsStayGetsNoKeys() {
    Expr on = col("kind").eq(col("key"));

    assertThat(large.join(kinds, JoinType.LEFT, on).count()).isEqualTo(LARGE + 150);
    assertThat(large.join(kinds, JoinType.ANTI, on).count()).isEqualTo(LARGE - 300);
    assertThat(kinds.join(large, JoinType.FULL, on).count()).isEqualTo(LARGE + 151);
    assertThat(facts.filters).isEmpty();
  }

  @Test
  void keysDoNotPassALimit() {
    assertThat(large.orderBy("id").limit(110_000).join(kinds, col("kind").eq(col("key"))).count())
        .isEqualTo(330);
  }

  @Test
  void smallJoinsAndGroupsShuffleNothing() {
    SparkContext context = engine.resource(SparkContext.class).orElseThrow();
    Frame totals =
        kinds
            .join(kinds.select(col("key").as("second")), col("key").eq(col("second")))
            .join(kinds.select(col("key").as("third")), col("key").eq(col("third")))
            .groupBy("name")
            .agg(count().as("n"))
            .orderBy("name");

    int before = context.newShuffleId();

    assertThat(totals.first().orElseThrow().getLong("n")).isEqualTo(9);
    assertThat(context.newShuffleId()).isEqualTo(before + 1);
  }

  @Test
  void decimalTotalsAreExactPastALong() {
    BigDecimal most = new BigDecimal("9999999999999999.99");
    List<List<Object>> rows = new ArrayList<>(Collections.nCopies(3000, row(most, most)));
    rows.add(row(new BigDecimal("-0.03"), new BigDecimal("1.50")));
    rows.add(row(null, most));
    Frame prices = frame(plan("a: decimal(18,2), b: decimal(18,2)", rows));
    BigDecimal sum = most.multiply(BigDecimal.valueOf(3000)).subtract(new BigDecimal("0.03"));

    assertThat(engine.rows(prices.agg(sum("a"), avg("a"), sum(col("a").negate())).plan()).toRows())
        .containsExactly(
            row(sum, sum.divide(BigDecimal.valueOf(3001), 6, RoundingMode.HALF_UP), sum.negate()));
    Frame products = prices.withColumn("product", col("a").multiply(col("b")));
    assertThat(
            engine
                .rows(products.orderBy("a").limit(5).agg(sum(col("a").multiply(col("b")))).plan())
                .toRows())
        .containsExactly(
            row(most.pow(2).multiply(BigDecimal.valueOf(3)).subtract(new BigDecimal("0.0450"))));
    assertThatThrownBy(() -> products.agg(sum("product")).first())
        .isInstanceOfSatisfying(
            DataException.class, e -> assertThat(e.kind()).isEqualTo(DataException.Kind.OVERFLOW));
  }

  @Test
  void aSizeThatIsNoNumberIsNamed() {
    try (Engine<?> other =
        new SparkEngineProvider()
            .open(
                new EngineRequest(
                    Map.of("spark.millrace.smallRows", "many"),
                    Map.of(),
                    List.of(),
                    getClass().getClassLoader(),
                    List.of()))) {
      assertThatThrownBy(() -> other.rows(kinds.plan()))
          .hasMessageContaining("spark.millrace.smallRows must be a whole number, and is 'many'");
    }
  }

  /** Notes the filters that it is given. */
  private static final class Watched implements Source {
    final List<String> filters = new CopyOnWriteArrayList<>();
    private final MemorySource rows;

    Watched(String schema, int count, IntFunction<List<Object>> row) {
      this.rows =
          MemorySource.ofRows(
              "watched", Schema.parse(schema), IntStream.range(0, count).mapToObj(row).toList());
    }

    @Override
    public String name() {
      return rows.name();
    }

    @Override
    public Schema schema() {
      return rows.schema();
    }

    @Override
    public long estimatedBytes() {
      return rows.estimatedBytes();
    }

    @Override
    public List<Split> splits(ScanRequest request) {
      request.filters().forEach(filter -> filters.add(filter.toString()));
      return rows.splits(request);
    }
  }
}
