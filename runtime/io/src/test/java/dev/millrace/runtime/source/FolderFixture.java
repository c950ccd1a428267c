package dev.millrace.runtime.source;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty folder to save files in and read them from. */
abstract class FolderFixture {
  @TempDir Path path;
  TestFolder folder;

  @BeforeEach
  void openFolder() {
    folder = new TestFolder(path);
  }
}
