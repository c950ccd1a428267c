package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.udf;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class LambdaResultTest {
  @Test
  void aResultOutOfRangeNamesTheCallAndItsValue() {
    try (Engine<?> engine = new LocalEngineProvider().open(EngineRequest.defaults())) {
      ScatteredSource ids = ScatteredSource.of("id: long", List.of(List.of(7L)), 1);
      Frame days =
          Frame.of("ids", new Plan.Scan(ids), engine::rows)
              .select(
                  udf("far", Long.class, LocalDate.class, id -> LocalDate.MAX)
                      .apply(col("id"))
                      .as("day"));

      assertThatThrownBy(() -> engine.rows(days.plan()).toList())
          .hasMessageContainingAll("Cannot compute far(id)", "for 7");
    }
  }
}
