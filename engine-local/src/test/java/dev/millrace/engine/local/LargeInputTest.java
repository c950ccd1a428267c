package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs large enough to split sorts between threads, grow tables and overflow output batches. */
class LargeInputTest extends EngineFixture {
  private final Random random = new Random(7);

  @Test
  void sortOfSkewedKeysIsStableAndTopRowsAreItsStart() {
    List<List<Object>> rows =
        IntStream.range(0, 150_000)
            .mapToObj(
                id ->
                    row(
                        id,
                        id % 10 == 0 ? random.nextGaussian() * 1e9 : 1.0,
                        "the same start " + random.nextInt(5000)))
            .toList();
    Frame sorted = frame("id: int, x: double, s: string", rows).orderBy(desc("x"), asc("s"));
    List<List<Object>> expected =
        rows.stream()
            .sorted(
                comparing((List<Object> row) -> -(Double) row.get(1))
                    .thenComparing(row -> (String) row.get(2)))
            .toList();

    assertThat(rows(sorted)).isEqualTo(expected);
    assertThat(rows(sorted.offset(7000).limit(1500))).isEqualTo(expected.subList(7000, 8500));
  }

  @Test
  void topRowsHonourWhereNullsGo() {
    Frame frame =
        frame("id: int, n: int", 80_000, id -> row(id, id % 20_000 == 19_999 ? null : 80_000 - id));

    assertThat(rows(frame.orderBy(asc("n")).limit(5).select("id")))
        .containsExactly(row(19_999), row(39_999), row(59_999), row(79_999), row(79_998));
    assertThat(rows(frame.orderBy(col("n").ascNullsLast()).limit(1).select("id")))
        .containsExactly(row(79_998));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dense", "rising", "falling", "sparse", "dense with a late outlier"})
  void groupsComeInTheOrderOfTheirFirstRows(String keys) {
    List<List<Object>> rows =
        IntStream.range(0, 45_000)
            .mapToObj(id -> row(key(keys, id), "t" + id % 2, (long) id))
            .toList();
    Map<List<Object>, Long> sums = new LinkedHashMap<>();
    rows.forEach(row -> sums.merge(row.subList(0, 2), (Long) row.get(2), Long::sum));

    Frame grouped =
        frame(ScatteredSource.of("k: long, s: string, n: long", rows, 1000))
            .groupBy("k", "s")
            .sum("n");

    assertThat(rows(grouped))
        .isEqualTo(
            sums.entrySet().stream()
                .map(group -> NaiveEngine.concat(group.getKey(), List.of(group.getValue())))
                .toList());
  }

  private long key(String kind, int id) {
    return switch (kind) {
      case "rising" -> id / 2;
      case "falling" -> -id / 2;
      case "sparse" -> random.nextInt(9000) * 1_000_000_007L;
      default -> id == 35_000 && !kind.equals("dense") ? 1L << 50 : random.nextInt(9000);
    };
  }

  @ParameterizedTest
  @EnumSource(names = "CROSS", mode = EnumSource.Mode.EXCLUDE)
  void oneKeyWithMoreMatchesThanABatchHoldsLosesNoPair(JoinType type) {
    Frame few = frame("a: int, m: int", 8, id -> row(id < 4 ? 0 : id, id * 4000));
    Frame many = frame("b: int, n: int", 10_000, id -> row(id < 9000 ? 0 : id - 8994, id));
    Batch none = Batch.of(few.schema(), List.of());
    Batch all = Batch.of(few.schema(), rows(few));
    Frame seeminglyMore =
        frame(new ScatteredSource(few.schema(), 100, split -> split == 50 ? all : none));

    for (Expr on :
        List.of(col("a").eq(col("b")), col("a").eq(col("b")).and(col("n").gt(col("m"))))) {
      for (Frame joined :
          List.of(
              few.join(many, type, on),
              many.join(seeminglyMore, type, on),
              seeminglyMore.join(many, type, on))) {
        assertThat(counted(rows(joined))).isEqualTo(counted(NaiveEngine.rows(joined.plan())));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "CROSS", mode = EnumSource.Mode.EXCLUDE)
  void joinsOnRangesFindEveryPair(JoinType type) {
    Frame points =
        frame("k: int, at: int", 90, id -> row(id % 3, id % 20 == 0 ? null : random.nextInt(100)));
    Frame spans =
        frame(
            "key: int, low: decimal(5,1), length: int",
            70,
            id ->
                row(
                    id % 2,
                    id % 9 == 0 ? null : BigDecimal.valueOf(random.nextInt(200) * 5L, 1),
                    random.nextInt(8)));
    Expr within = col("at").between(col("low"), col("low").plus(col("length")));

    for (Expr on :
        List.of(
            within,
            within.and(col("k").eq(col("key"))),
            col("low").gt(col("at").plus(80)),
            col("at").gt(col("length").plus(90)))) {
      for (Frame joined : List.of(points.join(spans, type, on), spans.join(points, type, on))) {
        assertThat(counted(rows(joined))).isEqualTo(counted(NaiveEngine.rows(joined.plan())));
      }
    }
  }

  @Test
  void aRangeThatOverflowsOnlyInRowsWithoutAMatchIsNoError() {
    Frame points =
        frame("k: int, at: int", 40, id -> row(id == 0 ? 1 : 0, id == 0 ? Integer.MAX_VALUE : id));
    Frame spans =
        frame(
            "key: int, low: int", 40, id -> row(id == 0 ? 2 : 0, id == 0 ? Integer.MAX_VALUE : id));

    for (Expr below :
        List.of(col("at").gt(col("low").plus(37)), col("at").plus(37).lt(col("low")))) {
      assertThat(
              points
                  .join(spans, JoinType.FULL, col("k").eq(col("key")).and(below))
                  .dropNulls()
                  .count())
          .isEqualTo(1);
    }
  }

  private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  @Test
  void wideFramesOverOneLargePartitionAndManySmallOnes() {
    Frame frame = frame("id: int, p: int", 40_000, id -> row(id, id < 25_000 ? -1 : id / 5));
    WindowSpec recent = Window.partitionBy("p").orderBy("id").rowsBetween(-9999, 0);

    List<List<Object>> rows =
        rows(
            frame.select(
                col("id"),
                sum("id").over(recent),
                min("id").over(recent),
                median("id").over(recent)));

    assertThat(rows)
        .isEqualTo(
            IntStream.range(0, 40_000)
                .mapToObj(
                    id -> {
                      int first = id < 25_000 ? Math.max(0, id - 9999) : id / 5 * 5;
                      return row(
                          id, (first + id) * (id - first + 1L) / 2, first, (first + id) / 2.0);
                    })
                .toList());
  }
}
