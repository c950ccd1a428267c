package dev.millrace.runtime;

import static dev.millrace.runtime.Transforms.keyed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.KeySpec;
import dev.millrace.api.WriteMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Holds MERGE and HISTORY to a model, with changes that arrive late, twice, and around crashes. */
class KeyedModesPropertyTest {
  private record Change(Long key, long at, String value, boolean deletes) {
    List<Object> row() {
      return Arrays.asList(key, at, value, deletes);
    }
  }

  @Property(tries = 60, seed = "11", shrinking = ShrinkingMode.OFF)
  void mergeAndHistoryFollowTheModel(@ForAll long seed) {
    try (TestProject project = TestProject.inMemory(Path.of("unused"))) {
      check(project, new Random(seed), 5);
    }
  }

  static void check(TestProject project, Random random, int batches) {
    KeySpec keys = KeySpec.of("key").orderedBy("at").deletingWhen("deletes");
    project.with(
        keyed("in", "merged", WriteMode.MERGE, keys).incremental(),
        keyed("in", "history", WriteMode.HISTORY, keys).incremental());
    List<Change> all = new ArrayList<>();
    for (Long key : Arrays.asList(null, 1L, 2L)) {
      for (long at = 1; at <= 6; at++) {
        all.add(
            new Change(
                key,
                at,
                Arrays.asList(null, "a", "b").get(random.nextInt(3)),
                random.nextInt(4) == 0));
      }
    }
    Set<Change> sent = new HashSet<>();
    for (int batch = 0; batch < batches; batch++) {
      List<Change> changes =
          random.ints(random.nextInt(7), 0, all.size()).mapToObj(all::get).toList();
      sent.addAll(changes);
      project.store(
          "in",
          WriteMode.APPEND,
          "key: long, at: long, value: string, deletes: boolean",
          changes.stream().map(Change::row).toList());
      if (random.nextBoolean()) {
        project.runUntilCrash(1 + random.nextInt(3), RunOptions.ALL);
      }
      project.run();

      assertThat(project.rows("merged"))
          .containsExactlyInAnyOrderElementsOf(perKey(sent, KeyedModesPropertyTest::latest));
      assertThat(project.rows("history"))
          .containsExactlyInAnyOrderElementsOf(perKey(sent, KeyedModesPropertyTest::versions));
    }
  }

  private static List<String> perKey(Set<Change> sent, Function<List<Change>, List<String>> model) {
    return sent.stream()
        .sorted(Comparator.comparingLong(Change::at))
        .collect(Collectors.groupingBy(change -> String.valueOf(change.key())))
        .values()
        .stream()
        .flatMap(changes -> model.apply(changes).stream())
        .toList();
  }

  private static List<String> latest(List<Change> inOrder) {
    Change last = inOrder.get(inOrder.size() - 1);
    return last.deletes() ? List.of() : List.of(text(last));
  }

  private static List<String> versions(List<Change> inOrder) {
    List<String> versions = new ArrayList<>();
    Change open = null;
    for (Change change : inOrder) {
      if (open != null && (change.deletes() || !Objects.equals(change.value(), open.value()))) {
        versions.add(text(open) + "|" + open.at() + "|" + change.at());
        open = null;
      }
      if (open == null && !change.deletes()) {
        open = change;
      }
    }
    if (open != null) {
      versions.add(text(open) + "|" + open.at() + "|null");
    }
    return versions;
  }

  private static String text(Change change) {
    return change.key() + "|" + change.at() + "|" + change.value();
  }
}
