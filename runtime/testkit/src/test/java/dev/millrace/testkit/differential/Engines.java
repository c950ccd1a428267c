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
  private static final String SMALL_ROWS = "spark.millrace.smallRows";

  static final Evaluator LOCAL = open(new LocalEngineProvider(), Map.of());

  static final Map<String, String> FOR_TINY_PLANS =
      Map.of(
          SMALL_ROWS,
          "0",
          "spark.sql.shuffle.partitions",
          "1",
          "spark.sql.adaptive.enabled",
          "false",
          "spark.sql.codegen.wholeStage",
          "false",
          "spark.sql.codegen.factoryMode",
          "NO_CODEGEN");

  /** With no memory, so that every operator spills. */
  static final Evaluator SPILLING = open(new LocalEngineProvider(), Map.of("memory", "0b"));

  private Engines() {}

  /**
   * Spark as it treats large tables: with its own reader, generated code, shuffles and staged
   * joins.
   */
  static Evaluator sparkAtScale() {
    return Spark.AT_SCALE;
  }

  /**
   * Generating code is slow, so most plans do without: half as users get them, and half with staged
   * joins.
   */
  static Evaluator spark(long seed) {
    return seed % 10 == 0 ? Spark.AT_SCALE : seed % 2 == 0 ? Spark.INTERPRETED : Spark.DEFAULT;
  }

  /** Holds Spark back until a test asks for it. */
  private static final class Spark {
    static final Evaluator DEFAULT = open(new SparkEngineProvider(), Map.of());
    static final Evaluator AT_SCALE = open(new SparkEngineProvider(), Map.of(SMALL_ROWS, "0"));
    static final Evaluator INTERPRETED = open(new SparkEngineProvider(), FOR_TINY_PLANS);
  }

  private static Evaluator open(EngineProvider provider, Map<String, String> settings) {

    return provider.open(
            new EngineRequest(
                settings, Map.of(), List.of(), Engines.class.getClassLoader(), List.of()))
        ::rows;
  }
}
