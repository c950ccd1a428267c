package dev.millrace.api.plan;

import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.currentDate;
import static dev.millrace.api.frame.Functions.currentTimestamp;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.lag;
import static dev.millrace.api.frame.Functions.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import dev.millrace.api.spi.MemorySource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanRewritingTest {
  private static final Evaluator NO_ROWS = plan -> BatchReader.of(List.of());
  private static final Instant NOON = Instant.parse("2024-03-01T12:00:00Z");

  private static Plan scan(String columns) {
    return new Plan.Scan(new MemorySource("rows", Schema.parse(columns), List.of()));
  }

  private static Frame frame() {
    return Frame.of("rows", scan("n: int, at: timestamp, list: array<int>"), NO_ROWS.at(NOON));
  }

  private static List<Object> readings(Plan plan) {
    List<Object> found = new ArrayList<>();
    plan.nodes()
        .forEach(
            node ->
                node.mapTerms(
                    term ->
                        term.rewrite(
                            part -> {
                              if (part instanceof Term.Literal literal && literal.isClock()) {
                                found.add(literal.value());
                              }
                              return part;
                            })));
    return found;
  }

  @Test
  void theClockIsFoundAndCanBeFixedWhereverATermCanStand() {
    Expr now = currentTimestamp();
    WindowSpec byNumber = Window.orderBy("n");
    for (Frame frame :
        List.of(
            frame().select(currentDate()),
            frame().filter(col("at").isIn(now)),
            frame().join(frame().toDF("a", "b", "c"), col("b").lt(now)),
            frame().groupBy(now).count(),
            frame().agg(max(now)),
            frame().groupBy().pivot(col("at"), List.of(now)).sum("n"),
            frame().select(lag(col("at"), 1, now).over(byNumber)),
            frame().select(count().over(Window.partitionBy(now))),
            frame().select(count().over(Window.orderBy(now))),
            frame().orderBy(now),
            frame().fillNulls(now),
            frame().select(explode(array(now))))) {
      assertThat(frame.plan().usesClock()).isTrue();
      assertThat(readings(frame.plan())).isNotEmpty().containsOnly(NOON);
      assertThat(readings(frame.plan().withClock(Instant.EPOCH)))
          .isNotEmpty()
          .containsOnly(Instant.EPOCH);
    }
  }

  @Test
  void aConstantTimestampIsNotTheClock() {
    Plan plan = frame().filter(col("at").lt(NOON)).plan();
    assertThat(plan.usesClock()).isFalse();
    assertThat(plan.withClock(Instant.EPOCH)).isSameAs(plan);
    assertThat(col("at").lt(NOON).usesClock()).isFalse();
    assertThat(col("at").lt(currentDate()).usesClock()).isTrue();
  }

  @Test
  void aRewriteKeepsSharedNodesSharedAtAnyDepth() {
    Plan leaf = scan("n: int");
    Plan plan = leaf;
    for (int level = 0; level < 50_000; level++) {
      plan = new Plan.Union(List.of(plan, plan), plan.schema());
    }
    Plan other = scan("m: int");
    List<Plan> nodes = plan.rewrite(node -> node instanceof Plan.Scan ? other : node).nodes();
    assertThat(nodes.size()).isEqualTo(50_001);
    assertThat(nodes.get(0)).isSameAs(other);
  }

  @Test
  void inputsOfOtherTypesAreRefused() {
    Plan limit = new Plan.Limit(scan("n: int"), 0, 1);
    assertThatThrownBy(() -> limit.withInputs(List.of(scan("n: long"))))
        .hasMessage("Limit takes inputs of the types [[int]], not [[long]]");
  }

  @Test
  void scansOfSourcesThatLookAlikeDiffer() {
    Plan.Scan scan = (Plan.Scan) scan("n: int");
    assertThat(scan).isEqualTo(new Plan.Scan(scan.source())).isNotEqualTo(scan("n: int"));
  }
}
