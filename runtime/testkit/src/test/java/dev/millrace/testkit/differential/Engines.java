package dev.millrace.testkit.differential;

import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.local.LocalEngineProvider;
import dev.millrace.engine.spark.SparkEngineProvider;
import java.util.List;
import java.util.Map;

/** The engines under comparison, opened once. */
final class Engines {
  static final Evaluator LOCAL = open(new LocalEngineProvider(), Map.of());

  static final Map<String, String> FOR_TINY_PLANS =
      Map.of(
          "spark.sql.shuffle.partitions", "1",
          "spark.sql.adaptive.enabled", "false",
          "spark.sql.codegen.wholeStage", "false",
          "spark.sql.codegen.factoryMode", "NO_CODEGEN");

  /** With no memory, so that every operator spills. */
  static final Evaluator SPILLING = open(new LocalEngineProvider(), Map.of("memory", "0b"));

  private Engines() {}

  /** Spark as users get it, for one plan in ten; set up for many tiny plans, for the others. */
  static Evaluator spark(long seed) {
    return seed % 10 == 0 ? Spark.DEFAULT : Spark.INTERPRETED;
  }

  /** Holds Spark back until a test asks for it. */
  private static final class Spark {
    static final Evaluator DEFAULT = open(new SparkEngineProvider(), Map.of());
    static final Evaluator INTERPRETED = open(new SparkEngineProvider(), FOR_TINY_PLANS);
  }

  private static Evaluator open(EngineProvider provider, Map<String, String> settings) {

    return provider.open(
            new EngineRequest(
                settings, Map.of(), List.of(), Engines.class.getClassLoader(), List.of()))
        ::rows;
  }
}
