package dev.millrace.testkit;

import static dev.millrace.api.frame.Functions.currentDate;
import static dev.millrace.api.frame.Functions.max;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FixedClockTest {
  @RegisterExtension
  final PipelineKit kit = PipelineKit.of(Feed.class).clock(Instant.parse("2024-03-01T06:00:00Z"));

  static final class Feed {
    @Transform
    @Incremental
    @Output("feed")
    Frame feed(@Input("raw") Frame added) {
      return added.withColumn("loaded", currentDate());
    }

    @Checks("feed")
    Check fresh() {
      return Check.aggregate("fresh", max("loaded").ge(currentDate().minus(1)));
    }
  }

  @Test
  void eachRunHasTheTimeThatWasSet() {
    kit.given("raw", "id \n 1").run();
    kit.clock(Instant.parse("2024-03-02T06:00:00Z")).append("raw", "id \n 2").run();

    kit.assertThat("feed").hasRows("id | loaded \n 1 | 2024-03-01 \n 2 | 2024-03-02");
  }

  @Test
  void aFeedThatHasDiedFailsItsCheckOfFreshness() {
    kit.given("raw", "id \n 1").run();
    kit.clock(Instant.parse("2024-03-05T06:00:00Z"));

    assertThat(kit.runToFailure().message()).contains("'fresh' failed");
  }
}
