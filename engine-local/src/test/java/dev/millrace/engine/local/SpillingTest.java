package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.collectSet;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.median;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.spi.MemorySource;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With no memory at all, on inputs whose parts have to be divided again. */
class SpillingTest extends EngineFixture {
  private static final Path OPEN_FILES = Path.of("/proc/self/fd");

  /** A third of the keys are 7, and a fifth null. */
  private static final List<List<Object>> SKEWED =
      IntStream.range(0, 30_000)
          .mapToObj(
              i ->
                  row(
                      i,
                      i % 5 == 0 ? null : i % 3 == 0 ? 7 : i * 7919 % 9973,
                      "text " + i % 4001,
                      BigDecimal.valueOf(i % 977, 2)))
          .toList();

  private final LocalEngine spilling = open(Map.of("threads", "3", "memory", "0b"));
  private final Frame rows = frame("id: int, key: int, text: string, price: decimal(30,2)", SKEWED);

  @AfterEach
  void closeSpillingEngine() {
    spilling.close();
  }

  private void assertSameRows(Frame frame) {
    assertThat(sorted(spilling.rows(frame.plan()).toRows()))
        .isNotEmpty()
        .isEqualTo(sorted(rows(frame)));
  }

  private static List<String> sorted(List<List<Object>> rows) {
    return rows.stream().map(List::toString).sorted().toList();
  }

  @Test
  void aSortKeepsEvenItsTiesInOrder() {
    for (Frame sorted :
        List.of(
            rows.orderBy(col("key").desc()),
            rows.orderBy("text", "price"),
            rows.orderBy("key").limit(9000))) {
      assertThat(spilling.rows(sorted.plan()).toRows()).isEqualTo(rows(sorted));
    }
  }

  @Test
  void groupsAndWindows() {
    assertSameRows(
        rows.groupBy("key").agg(sum("price"), min("text"), median("id"), collectSet("price")));
    assertSameRows(
        rows.groupBy(col("id").mod(3).as("third"))
            .agg(countDistinct("text", "key"), countDistinct("price"), sum("id")));
    assertSameRows(rows.agg(countDistinct("id"), count()));
    assertSameRows(rows.select("text", "price").distinct());
    assertSameRows(
        rows.withColumn("place", rowNumber().over(Window.partitionBy("key").orderBy("id"))));
  }

  @ParameterizedTest
  @EnumSource(value = JoinType.class, names = "CROSS", mode = EnumSource.Mode.EXCLUDE)
  void joins(JoinType type) {
    Frame other =
        rows.filter(col("id").mod(2).eq(1)).select(col("id").as("other"), col("text").as("label"));
    assertSameRows(
        rows.join(other, type, col("key").eq(col("other")).and(col("text").ne(col("label")))));
  }

  @Test
  void decimalKeysMeetWhateverTheirWidth() {
    Frame narrow = rows.select(col("price").cast(Type.decimal(8, 2)).as("narrow")).distinct();
    assertSameRows(rows.join(narrow, col("price").eq(col("narrow"))));
  }

  @Test
  void aResultOutlivesItsEngine() {
    MemorySource result = spilling.collect("result", rows.plan());
    spilling.close();
    assertThat(result.kept()).noneMatch(KeptBatch.InHeap.class::isInstance);
    assertThat(result.read().toRows()).isEqualTo(SKEWED);
  }

  @Test
  void filesHaveNoNameAndGoAtTheEndOrAfterAFailure() {
    assumeTrue(Files.isDirectory(OPEN_FILES));
    Set<String> before = spillFiles();
    Frame groups = rows.groupBy("key").agg(count().as("n"));
    for (Frame frame :
        List.of(
            rows.orderBy("key"),
            groups,
            groups.union(groups),
            rows.join(rows.select("id"), "id"),
            rows.withColumn("place", rowNumber().over(Window.partitionBy("key").orderBy("id"))))) {
      try (BatchReader reader = spilling.rows(frame.plan())) {
        assertThat(reader.next()).isNotNull();
        assertThat(spillFiles())
            .filteredOn(file -> !before.contains(file))
            .isNotEmpty()
            .allMatch(file -> file.endsWith("(deleted)"));
      }
      Frame failing = frame.select(lit(1).divide(col("key").minus(7)).as("x"));
      assertThatThrownBy(() -> spilling.rows(failing.orderBy("x").plan()).toList())
          .isInstanceOf(DataException.class);
      assertThatThrownBy(() -> spilling.retain(failing.plan())).isInstanceOf(DataException.class);
      assertThat(spillFiles()).isSubsetOf(before);
    }
  }

  @Test
  void queriesThatFitGiveTheirMemoryBackAndNeverSpill() {
    try (LocalEngine modest = open(Map.of("memory", "16m"))) {
      Frame groups = rows.groupBy("id").agg(count());
      for (int query = 0; query < 12; query++) {
        // Only groups that never left memory come in the order of their first rows.
        assertThat(
                modest.rows(groups.plan()).toRows().stream()
                    .map(row -> (Integer) row.get(0))
                    .toList())
            .isSorted();
      }
    }
  }

  @Test
  void wrongSizesAreRefused() {
    assertThatThrownBy(() -> open(Map.of("memory", "512")))
        .hasMessageContaining("'512', but must be a size such as 512m");
    assertThatThrownBy(() -> open(Map.of("memory", "999t")))
        .hasMessageContaining("less than the heap");
  }

  private static String target(File link) {
    try {
      return Files.readSymbolicLink(link.toPath()).toString();
    } catch (IOException closedSinceTheListing) {
      return "";
    }
  }

  private static Set<String> spillFiles() {
    Set<String> files =
        Stream.of(OPEN_FILES.toFile().listFiles())
            .map(SpillingTest::target)
            .collect(Collectors.toCollection(HashSet::new));
    files.removeIf(file -> !file.contains(".rows"));
    return files;
  }
}
