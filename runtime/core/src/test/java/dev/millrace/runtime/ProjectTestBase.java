package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder, and closes the project that it has opened there. */
abstract class ProjectTestBase {
  @TempDir Path folder;
  TestProject project;

  @AfterEach
  void closeProject() {
    project.close();
  }
}
