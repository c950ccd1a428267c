package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.event.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SparkKitTest {
  @RegisterExtension final PipelineKit kit = PipelineKit.of(Visits.class).onEngine("spark");

  @Test
  void runsTheSameSequenceOnSpark() {
    kit.given("raw_visits", "page | seconds \n home | 30").run("longVisits");
    RunResult second =
        kit.append("raw_visits", "page | seconds \n shop | 60 \n shop | 2").run("longVisits");

    assertThat(second.transform("longVisits").engine()).isEqualTo("spark");
    assertThat(second.transform("longVisits").incremental()).isTrue();
    kit.assertThat("visits/long").hasRows("page | seconds \n home | 30 \n shop | 60");
    kit.assertIncrementalEqualsRebuild();
  }
}
