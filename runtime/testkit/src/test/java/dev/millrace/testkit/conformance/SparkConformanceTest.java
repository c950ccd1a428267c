package dev.millrace.testkit.conformance;

import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.spark.SparkEngineProvider;
import java.util.List;
import java.util.Map;

class SparkConformanceTest extends EngineConformance {
  @Override
  protected EngineProvider provider() {
    return new SparkEngineProvider();
  }

  /**
   * Settings that must not change a frame's rows, and no silent retreat from generated code that
   * does not compile.
   */
  @Override
  protected EngineRequest request() {
    Map<String, String> settings =
        Map.of(
            "spark.millrace.smallRows",
            "0",
            "spark.sql.ansi.enabled",
            "false",
            "spark.sql.session.timeZone",
            "Pacific/Apia",
            "spark.sql.codegen.fallback",
            "false",
            "spark.sql.codegen.factoryMode",
            "CODEGEN_ONLY");
    return new EngineRequest(settings, Map.of(), List.of(), getClass().getClassLoader(), List.of());
  }
}
