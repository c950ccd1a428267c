package dev.millrace.testkit;

import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

class SharedKitTest {
  @RegisterExtension
  static final PipelineKit KIT = PipelineKit.of(Visits.class).param("seconds", 20);

  @RepeatedTest(2)
  void eachTestStartsWithNoRowsAndWithWhatWasSetBeforeIt() {
    KIT.append("raw_visits", "page | seconds \n home | 15 \n home | 25").run("longVisits");

    KIT.assertThat("visits/long").hasRows("page | seconds \n home | 25");
    KIT.param("seconds", 0);
  }
}
