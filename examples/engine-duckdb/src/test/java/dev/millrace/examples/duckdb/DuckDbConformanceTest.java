package dev.millrace.examples.duckdb;

import dev.millrace.api.spi.EngineProvider;
import dev.millrace.testkit.conformance.EngineConformance;

class DuckDbConformanceTest extends EngineConformance {
  @Override
  protected EngineProvider provider() {
    return new DuckDbProvider();
  }
}
