package dev.millrace.testkit.conformance;

import dev.millrace.api.spi.EngineProvider;
import dev.millrace.engine.local.LocalEngineProvider;

class LocalConformanceTest extends EngineConformance {
  @Override
  protected EngineProvider provider() {
    return new LocalEngineProvider();
  }
}
