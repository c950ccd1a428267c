package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No engine may skip rows by statistics or dictionaries that another writer left. */
class OtherWritersFilesTest {
  private static final Instant HALF_A_MILLISECOND = Instant.EPOCH.plusNanos(500_000);
  private static final List<Expr> FILTERS =
      List.of(
          col("x").gt(100.0),
          col("x").ne(1.0),
          col("x").eq(0.0),
          col("x").le(-0.0),
          col("x").eq(Double.NaN),
          col("x").isIn(0.0, 7.0),
          col("f").ge(100f).or(col("id").eq(4L)),
          col("f").eq(0f),
          col("at").lt(HALF_A_MILLISECOND),
          col("at").ne(HALF_A_MILLISECOND),
          col("at").ge(Instant.EPOCH.plusMillis(1)),
          col("wall").lt(LocalDateTime.ofInstant(HALF_A_MILLISECOND, ZoneOffset.UTC)),
          col("x").isNull());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "milliseconds.parquet",
        "nanoseconds.parquet",
        "no-statistics.parquet",
        "page-index.parquet",
        "delta-rs"
      })
  void filtersFindWhatTheyFindInMemory(String name) {
    Source file = open(name);
    Source inMemory = new MemorySource(name, file.schema(), file.read().toList());
    List<List<Object>> expected = matches(inMemory, Engines.LOCAL);

    assertThat(matches(file, Engines.LOCAL)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(matches(file, Engines.spark(2))).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void nanIsLargerThanAnyBoundOnSpark() {
    Frame rows = frame(open("milliseconds.parquet"), Engines.sparkAtScale());

    assertThat(
            Engines.sparkAtScale()
                .rows(rows.filter(col("x").gt(100.0)).select("id").plan())
                .toRows())
        .containsExactlyInAnyOrder(List.of(1L), List.of(6L), List.of(7L), List.of(9L));
  }

  /** Each filter's number, with the id of each row that it finds. */
  private static List<List<Object>> matches(Source source, Evaluator engine) {
    Frame rows = frame(source, engine);
    Frame all =
        IntStream.range(0, FILTERS.size())
            .mapToObj(i -> rows.filter(FILTERS.get(i)).select(lit(i).as("filter"), col("id")))
            .reduce(Frame::union)
            .orElseThrow();
    return engine.rows(all.plan()).toRows();
  }

  private static Frame frame(Source source, Evaluator engine) {
    return Frame.of("rows", new Plan.Scan(source), engine);
  }

  private static Source open(String name) {
    Path folder = Path.of("src/test/resources/other-writers").toAbsolutePath();
    return new Sources(folder, Map.of(), new Secrets(Map.of()), Sources.class.getClassLoader())
        .open("rows", SourceSpec.of(name))
        .all();
  }
}
