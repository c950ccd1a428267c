package dev.millrace.testkit.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.statistics.Statistics;

/**
 * Runs random plans on the local engine and on Spark. {@code -Dmillrace.plans=10000} runs more of
 * them, and {@code -Dmillrace.seed=7} runs others.
 */
class SameRowsOnEveryEngineTest {
  @Property(shrinking = ShrinkingMode.OFF)
  @AddLifecycleHook(SizedBySystemProperties.class)
  void localEndsAsSparkDoes(@ForAll("seeds") long seed) {
    Case random = RandomPlan.of(seed, Engines.LOCAL);

    Outcome local = Outcome.of(random.plan(), Engines.LOCAL);
    Outcome spark = Outcome.of(random.plan(), Engines.spark(seed));

    Statistics.label("ends in")
        .collect(
            local instanceof Outcome.Rows result
                ? (result.rows().isEmpty() ? "no rows" : "rows")
                : ((Outcome.Failed) local).kind());
    assertThat(local.matches(spark, random.match()))
        .withFailMessage(
            () -> String.join("\n", random.story()) + "\nlocal: " + local + "\nspark: " + spark)
        .isTrue();
  }

  @Provide
  Arbitrary<Long> seeds() {
    return Arbitraries.randomValue(Random::nextLong);
  }

  static final class SizedBySystemProperties implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
      context.attributes().setTries(Integer.getInteger("millrace.plans", 60));
      context.attributes().setSeed(System.getProperty("millrace.seed", "1"));
      return property.execute();
    }
  }
}
