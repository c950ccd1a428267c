package dev.millrace.testkit.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Reporter;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Runs random plans on the local engine, in memory and spilling, and on Spark. {@code
 * -Dmillrace.plans=10000} runs more of them, and {@code -Dmillrace.seed=7} runs others.
 */
class SameRowsOnEveryEngineTest {
  private final List<String> differences = new ArrayList<>();
  private final Map<String, Integer> endings = new TreeMap<>();
  private int plans;

  /** Goes on after a difference, so that one long run finds them all. */
  @Property(shrinking = ShrinkingMode.OFF)
  @AddLifecycleHook(SizedBySystemProperties.class)
  void localEndsAsSparkDoes(@ForAll("seeds") long seed, Reporter reporter) {
    Case random = RandomPlan.of(seed, Engines.LOCAL);

    Outcome local = Outcome.of(random.plan(), Engines.LOCAL);
    Outcome spark = Outcome.of(random.plan(), Engines.spark(seed));

    Outcome spilling = Outcome.of(random.plan(), Engines.SPILLING);
    if (!local.matches(spark, random.match()) || !spilling.matches(spark, random.match())) {
      String story = String.join("\n", random.story());
      differences.add(
          "plan "
              + seed
              + "\n"
              + story
              + "\nlocal: "
              + local
              + "\nspilling: "
              + spilling
              + "\nspark: "
              + spark);
      reporter.publishValue("difference", "plan " + seed);
    }
    endings.merge(local.ending(), 1, Integer::sum);
    if (++plans % 500 == 0) {
      reporter.publishValue(plans + " plans", endings.toString());
    }
  }

  @AfterProperty
  void noPlanDiffered() {
    assertThat(differences).isEmpty();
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
