package dev.millrace.testkit.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.maintain.InputChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Takes random plans through random changes of their tables, and compares each step with a rebuild.
 */
final class RandomHistories {
  static final String MAINTAINED = "maintained";

  /** A dataset that is kept up to date under {@code --maintain always}. */
  interface Subject {
    /** {@code plan} is over the tables as they are now. In the first build, nothing has changed. */
    Built build(Plan plan, Map<Plan.Scan, InputChange> changes);
  }

  /** {@code how} is {@link #MAINTAINED}, or why it was rebuilt. */
  record Built(Outcome rows, String how) {}

  private final Map<String, Integer> steps = new TreeMap<>();
  private final List<String> differences = new ArrayList<>();
  private int histories;

  /**
   * Plays this many histories of at least one step. {@code subjects} gives none for a plan that it
   * cannot store.
   */
  void play(
      int count,
      int length,
      BiFunction<Plan, Map<Plan, ChangingTable>, Optional<Subject>> subjects) {
    Dice seeds = new Dice(Long.getLong("millrace.seed", 1));
    while (histories < count) {
      follow(seeds.anyLong(), length, subjects);
    }
    System.out.println(histories + " histories: " + steps);
    assertThat(differences).isEmpty();
    int all = steps.values().stream().mapToInt(each -> each).sum();
    assertThat(steps.get(MAINTAINED)).as("%s", steps).isGreaterThan(all / 2);
  }

  private void follow(
      long seed,
      int length,
      BiFunction<Plan, Map<Plan, ChangingTable>, Optional<Subject>> subjects) {
    Case random = RandomPlan.of(seed, Engines.LOCAL);
    Dice dice = new Dice(seed);
    Map<Plan, ChangingTable> tables = new LinkedHashMap<>();
    for (Plan node : random.plan().nodes()) {
      if (node instanceof Plan.Scan scan && !tables.containsKey(scan)) {
        tables.put(scan, new ChangingTable(dice, scan, "t" + tables.size()));
      }
    }
    Subject subject = null;
    for (int step = 0; step <= length; step++) {
      Map<Plan.Scan, InputChange> changes =
          step == 0 ? Map.of() : change(List.copyOf(tables.values()), dice);
      Plan plan =
          random.plan().rewrite(node -> node instanceof Plan.Scan ? tables.get(node).scan() : node);
      Outcome rebuilt = Outcome.of(plan, Engines.LOCAL);
      if (!(rebuilt instanceof Outcome.Rows) || (step > 0 && changes.isEmpty())) {
        return;
      }
      subject = step == 0 ? subjects.apply(random.plan(), tables).orElse(null) : subject;
      if (subject == null) {
        return;
      }
      Built built = subject.build(plan, changes);
      histories += step == 1 ? 1 : 0;
      if (step > 0) {
        steps.merge(
            built.how().replaceFirst("(?s).* (is rounded|of all rows cannot).*", "a call $1"),
            1,
            Integer::sum);
      }
      if (!built.rows().matches(rebuilt, random.match())) {
        differences.add(
            "plan %d, step %d\n%s\n%s: %s\nrebuilt: %s"
                .formatted(
                    seed,
                    step,
                    String.join("\n", random.story()),
                    built.how(),
                    built.rows(),
                    rebuilt));
        return;
      }
    }
  }

  private static Map<Plan.Scan, InputChange> change(List<ChangingTable> tables, Dice dice) {
    Map<Plan.Scan, InputChange> changes = new HashMap<>();
    boolean onlyInserts = dice.percent(30);
    ChangingTable surely = dice.pick(tables);
    for (ChangingTable table : tables) {
      if (table.equals(surely) || dice.percent(50)) {
        table.change(onlyInserts).ifPresent(change -> changes.put(table.scan(), change));
      }
    }
    return changes;
  }
}
