package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ReportCommandTest extends CommandTestBase {
  @Test
  void writesOnePageBeforeAnythingHasRun() throws IOException {
    work.pipeline(COPY).millrace("report --out pages/demo.html").exits(0);
    assertThat(Files.readString(work.folder.resolve("pages/demo.html")))
        .contains(
            "default-src 'none'",
            "\"id\":\"dataset:copy\"",
            "\"from\":[{\"node\":\"source:orders\",\"name\":\"city\"}]")
        .doesNotContain("Oslo", " src=", "<link");
    assertThat(work.folder.resolve("warehouse")).doesNotExist();
  }

  @Test
  void overwritesNothingButAPage() throws IOException {
    work.pipeline(COPY).millrace("graph").exits(0);
    assertRejected("report --out orders.csv", "ends in .html");
    assertRejected("report --execution 2020", "No run");
  }
}
