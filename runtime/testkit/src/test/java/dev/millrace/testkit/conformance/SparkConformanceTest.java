package dev.millrace.testkit.conformance;

import dev.millrace.api.spi.EngineProvider;
import dev.millrace.engine.spark.SparkEngineProvider;

class SparkConformanceTest extends EngineConformance {
  @Override
  protected EngineProvider provider() {
    return new SparkEngineProvider();
  }
}
