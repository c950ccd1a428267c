package dev.millrace.testkit.conformance;

import dev.millrace.api.spi.EngineRequest;
import java.util.List;
import java.util.Map;

/** The local engine with no memory, so that every operator and every result spills. */
class SpillingConformanceIT extends LocalConformanceTest {
  @Override
  protected EngineRequest request() {
    return new EngineRequest(
        Map.of("memory", "0b"), Map.of(), List.of(), getClass().getClassLoader(), List.of());
  }
}
