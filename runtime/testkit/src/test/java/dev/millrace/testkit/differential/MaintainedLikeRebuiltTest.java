package dev.millrace.testkit.differential;

import dev.millrace.api.DatasetName;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.maintain.Evaluation;
import dev.millrace.runtime.maintain.HelperData;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.maintain.Refresh;
import dev.millrace.runtime.store.MemoryStore;
import dev.millrace.runtime.store.Warehouse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * Maintains random plans on the local engine. {@code -Dmillrace.plans=20000} runs more of them, and
 * {@code -Dmillrace.seed=7} others.
 */
class MaintainedLikeRebuiltTest {
  private static final Evaluation LOCAL =
      new Evaluation(
          Engines.LOCAL,
          part ->
              new Plan.Scan(
                  new MemorySource("part", part.schema(), Engines.LOCAL.rows(part).toList())));

  @Test
  void aMaintainedResultEqualsARebuildAfterEveryStep() {
    new RandomHistories()
        .play(
            Integer.getInteger("millrace.plans", 200),
            4,
            (plan, tables) -> Optional.of(new InMemory()));
  }

  private static final class InMemory implements RandomHistories.Subject {
    private final HelperData helpers =
        new HelperData(Warehouse.of(new MemoryStore()), new DatasetName("out"));
    private Plan stored;
    private int builds;

    @Override
    public RandomHistories.Built build(Plan plan, Map<Plan.Scan, InputChange> changes) {
      Refresh refresh = Refresh.rebuilding(plan, helpers, MaintainMode.ALWAYS);
      String how = RandomHistories.MAINTAINED;
      try {
        if (builds > 0) {
          refresh =
              refresh.maintaining(new Refresh.Since("build" + builds, stored, builds, changes));
        }
      } catch (MustRebuild cause) {
        how = cause.getMessage();
      }
      Refresh.Outcome outcome = refresh.evaluate(plan, LOCAL);
      Outcome rows =
          Outcome.of(
              outcome.patch() == null ? plan : outcome.patch().appliedTo(stored), Engines.LOCAL);
      refresh.record(outcome, "build" + ++builds, Duration.ZERO);
      if (rows instanceof Outcome.Rows result) {
        stored = new Plan.Scan(MemorySource.ofRows("stored", plan.schema(), result.rows()));
      }
      return new RandomHistories.Built(
          rows, outcome.gaveUp() == null ? how : outcome.gaveUp().getMessage());
    }
  }
}
