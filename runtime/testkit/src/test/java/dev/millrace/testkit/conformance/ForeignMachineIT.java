package dev.millrace.testkit.conformance;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignMachineIT {
  @Test
  void sparkIgnoresZoneLocaleAndCharset(@TempDir Path folder)
      throws IOException, InterruptedException {
    ForeignMachine.assertConforms("spark", folder);
  }
}
