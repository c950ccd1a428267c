package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.engine.local.LocalEngineProvider;
import dev.millrace.runtime.plan.BatchRule.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whatever random plan the rule lets append, its batches add up to the whole. */
class BatchRulePropertyTest {
  private static final List<List<Integer>> FIRST =
      List.of(List.of(1, 10), List.of(2, 5), List.of(3, 1));
  private static final List<List<Integer>> SECOND =
      List.of(List.of(1, 10), List.of(2, 7), List.of(4, 2));
  private static final List<List<Integer>> LOOKUP =
      List.of(List.of(1, 3), List.of(1, 8), List.of(5, 6));
  private static final List<JoinType> JOINS =
      List.of(
          JoinType.INNER,
          JoinType.LEFT,
          JoinType.RIGHT,
          JoinType.FULL,
          JoinType.SEMI,
          JoinType.ANTI);

  private final Engine<?> engine = new LocalEngineProvider().open(EngineRequest.defaults());

  @AfterEach
  void close() {
    engine.close();
  }

  private Frame frame(List<List<Integer>> rows) {
    return Frame.of(
        "rows",
        new Plan.Scan(MemorySource.ofRows("rows", Schema.parse("k: int, v: int"), rows)),
        engine::rows);
  }

  /** A frame with the columns {@code k} and {@code v}. */
  private static Frame random(Random dice, Frame added, Frame whole, int depth) {
    if (depth == 0) {
      return dice.nextInt(5) < 3 ? added : whole;
    }
    Frame input = random(dice, added, whole, depth - 1);
    return switch (dice.nextInt(12)) {
      case 0, 1 -> input.filter(col("v").gt(2));
      case 2 -> input.withColumn("v", coalesce(col("v"), lit(0)).plus(1));
      case 3 -> input.distinct();
      case 4 -> input.groupBy("k").agg(max("v").as("v"));
      case 5 -> input.withColumn("v", sum("v").over(Window.partitionBy("k")));
      case 6 -> input.orderBy("v", "k").limit(2);
      case 7 -> input.union(random(dice, added, whole, dice.nextInt(depth)));
      default -> {
        Frame other =
            random(dice, added, whole, dice.nextInt(depth)).select(col("k"), col("v").as("w"));
        Frame joined = input.join(other, JOINS.get(dice.nextInt(JOINS.size())), "k");
        yield joined.schema().contains("w") && dice.nextBoolean()
            ? joined.select(col("k"), col("w").as("v"))
            : joined.select("k", "v");
      }
    };
  }

  private Frame plan(int seed, Frame added, Frame whole) {
    return random(new Random(seed), added, whole, 1 + seed % 4);
  }

  private List<Object> rows(int seed, List<List<Integer>> added) {
    return new ArrayList<>(engine.rows(plan(seed, frame(added), frame(LOOKUP)).plan()).toRows());
  }

  @Test
  void allowedPlansAddUp() {
    TransformDefinition transform =
        TransformDefinition.builder("t").input("in").incremental().output("out").build();
    int allowed = 0;
    for (int seed = 0; seed < 2000; seed++) {
      Frame added = frame(FIRST);
      Frame whole = frame(LOOKUP);
      Map<Plan, Role> roles = Map.of(added.plan(), Role.ADDED, whole.plan(), Role.WHOLE);
      Plan plan = plan(seed, added, whole).plan();
      if (BatchRule.problem(
              transform,
              BatchCases.APPEND,
              WriteMode.APPEND,
              plan,
              node -> roles.getOrDefault(node, Role.OTHER))
          .isEmpty()) {
        allowed++;
        List<Object> appended = rows(seed, FIRST);
        appended.addAll(rows(seed, SECOND));
        assertThat(appended)
            .as("seed %d", seed)
            .containsExactlyInAnyOrderElementsOf(
                rows(seed, Stream.concat(FIRST.stream(), SECOND.stream()).toList()));
      }
    }
    assertThat(allowed).isGreaterThan(100);
  }
}
