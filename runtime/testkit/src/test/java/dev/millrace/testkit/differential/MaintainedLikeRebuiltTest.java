package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.maintain.Evaluation;
import dev.millrace.runtime.maintain.HelperData;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.maintain.Refresh;
import dev.millrace.runtime.store.MemoryStore;
import dev.millrace.runtime.store.Warehouse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Maintains random plans on the local engine. {@code -Dmillrace.plans=20000} runs more of them, and
 * {@code -Dmillrace.seed=7} others.
 */
class MaintainedLikeRebuiltTest {
  private static final AtomicInteger CALLS = new AtomicInteger();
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

  @Test
  void aChangeTooLargeToCollectIsComputedOnce() {
    int added = 100_001;
    Frame before = ids(0, 1);
    Frame now = ids(0, 1 + added);
    Frame result =
        now.select(
            udf("counted", Long.class, Long.class, MaintainedLikeRebuiltTest::counted)
                .apply(col("id"))
                .as("id"));
    InputChange change = new InputChange(sourceOf(before), sourceOf(ids(1, 1 + added)), null);
    HelperData helpers = new HelperData(Warehouse.of(new MemoryStore()), new DatasetName("out"));
    Refresh.Outcome outcome =
        Refresh.rebuilding(result.plan(), helpers, MaintainMode.ALWAYS)
            .maintaining(
                new Refresh.Since(
                    "build", before.plan(), 1, Map.of((Plan.Scan) now.plan(), change)))
            .evaluate(result.plan(), LOCAL);
    assertThat(Engines.LOCAL.rows(outcome.patch().appliedTo(before.plan())).toRows())
        .hasSize(1 + added);
    assertThat(CALLS).hasValue(added);
  }

  private static long counted(long id) {
    CALLS.incrementAndGet();
    return id;
  }

  private static Frame ids(long from, long to) {
    List<List<Object>> rows = LongStream.range(from, to).mapToObj(List::<Object>of).toList();
    Plan scan = new Plan.Scan(MemorySource.ofRows("ids", Schema.parse("id: long"), rows));
    return Frame.of("ids", scan, Engines.LOCAL);
  }

  private static Source sourceOf(Frame scan) {
    return ((Plan.Scan) scan.plan()).source();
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
      Refresh.Outcome outcome =
          refresh.evaluate(
              plan, new Evaluation(LOCAL.evaluator(), LOCAL.retain(), builds % 2 == 1));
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
