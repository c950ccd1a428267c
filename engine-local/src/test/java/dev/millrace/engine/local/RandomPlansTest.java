package dev.millrace.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Frame;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RandomPlansTest extends EngineFixture {
  private static final int PLANS = Integer.getInteger("millrace.plans", 400);

  @Test
  void manySmallBatchesOnSeveralThreadsGiveTheRowsOfANaiveEngineAndInARepeatableOrder() {
    int withRows = 0;
    for (int seed = 0; seed < PLANS; seed++) {
      Frame frame = new RandomFrames(seed, this::frame).plan();
      List<List<Object>> rows = rows(frame);

      assertThat(comparable(rows))
          .as("seed %d", seed)
          .isEqualTo(comparable(NaiveEngine.rows(frame.plan())));
      assertThat(rows(frame)).as("seed %d again", seed).isEqualTo(rows);
      withRows += rows.isEmpty() ? 0 : 1;
    }
    assertThat(withRows).isGreaterThan(PLANS / 2);
  }

  @Test
  void spillingGivesTheSameRows() {
    try (LocalEngine spilling = open(Map.of("threads", "3", "memory", "0b"))) {
      for (int seed = 0; seed < PLANS / 2; seed++) {
        Frame frame = new RandomFrames(seed, this::frame).plan();
        assertThat(comparable(spilling.rows(frame.plan()).toRows()))
            .as("seed %d", seed)
            .isEqualTo(comparable(rows(frame)));
      }
    }
  }

  /** Sums of doubles may differ in their last bits. */
  private static List<String> comparable(List<List<Object>> rows) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(
                        value ->
                            value instanceof Double number
                                ? (Object) Math.round(number * 999_983)
                                : value)
                    .toList()
                    .toString())
        .sorted()
        .toList();
  }
}
