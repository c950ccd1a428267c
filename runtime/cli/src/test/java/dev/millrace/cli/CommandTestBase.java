package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a working folder of its own. */
abstract class CommandTestBase {
  static final String COPY =
      "@Transform @Output(\"copy\") public Frame copy(@Input(\"orders\") Frame in) { return in; }\n";

  Workspace work;

  @BeforeEach
  void makeWorkspace(@TempDir Path temporary) throws IOException {
    work = new Workspace(temporary);
  }

  /** The lines of {@code dataset show} as CSV. */
  List<String> show(String arguments) {
    return work.millrace("dataset show --format csv " + arguments).exits(0).out().lines().toList();
  }

  /** Expects exit status 2, these parts in the message, no stack trace and no new file. */
  void assertRejected(String line, String... parts) throws IOException {
    List<Path> before = work.files();

    Outcome outcome = work.millrace(line).exits(2);

    assertThat(outcome.err()).contains(parts).doesNotContain("\tat ");
    assertThat(outcome.out()).isEmpty();
    assertThat(work.files()).isEqualTo(before);
  }
}
