package dev.millrace.examples.duckdb;

import static dev.millrace.api.frame.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.engine.EngineCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbEngineTest {
  private static final String AWKWARD = "o'; \"x\" -- $1 {0} \\";

  private final Engine<?> engine = new DuckDbProvider().open(EngineRequest.defaults());

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void namesAndTextStayOutOfTheSql() {
    Frame query =
        table(Type.STRING, AWKWARD, "other")
            .toDF(AWKWARD)
            .filter(lit(AWKWARD).isNotNull())
            .toDF("text")
            .filter(col("text").eq(AWKWARD))
            .select(concat(col("text"), lit(AWKWARD)).as(AWKWARD));

    assertThat(engine.rows(query.plan()).toRows()).containsExactly(List.of(AWKWARD + AWKWARD));
    assertThat(PlanSql.translate(query.plan(), source -> "t0").sql()).doesNotContain("\"x\"");
  }

  @Test
  void aCastThatDuckDbDoesOtherwiseIsRefused() {
    Plan plan = table(Type.STRING, "1.5").select(col("a").cast(Type.INT)).plan();

    assertThatThrownBy(() -> EngineCatalog.requireSupport(new DuckDbProvider(), plan))
        .hasMessageContaining("the engine 'duckdb' does not support the cast from string to int");
  }

  @Test
  void aResultOfSeveralBatchesKeepsItsOrder() {
    Object[] numbers = IntStream.range(0, 8192).boxed().toArray();

    assertThat(
            table(Type.INT, numbers).orderBy(desc("a")).select(col("a").negate()).collectAsList())
        .extracting(row -> (Integer) row.values().get(0))
        .hasSize(numbers.length)
        .isSorted();
  }

  @Test
  void anInterruptEndsALongQuery() {
    Frame numbers = table(Type.INT, IntStream.range(0, 10_000).boxed().toArray());
    Frame endless =
        numbers
            .crossJoin(numbers.toDF("b"))
            .crossJoin(numbers.toDF("c"))
            .agg(max(col("a").plus(col("b")).plus(col("c"))));
    assertThat(numbers.count()).isEqualTo(10_000);

    Thread.currentThread().interrupt();

    assertThatThrownBy(endless::collectAsList).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(numbers.count()).isEqualTo(10_000);
  }

  @Test
  void settingsCannotOpenTheDatabaseToFiles(@TempDir Path folder) throws IOException, SQLException {
    Path file = Files.writeString(folder.resolve("rows.csv"), "a\n1\n");
    Database database = Database.open(Map.of("enable_external_access", "true"));

    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute("FROM read_csv('" + file + "')"))
          .hasMessageContaining("disabled by configuration");
    } finally {
      database.close();
    }
  }

  @Test
  void anUnknownSettingIsNamed() {
    assertThatThrownBy(() -> Database.open(Map.of("memory_limt", "1GB")))
        .isInstanceOf(MillraceException.class)
        .hasMessageContainingAll("memory_limt", "engines.duckdb");
  }

  private Frame table(Type type, Object... values) {
    List<List<Object>> rows = Stream.of(values).map(List::of).toList();
    Source source = MemorySource.ofRows(AWKWARD, Schema.of(new Field("a", type)), rows);
    return Frame.of("table", new Plan.Scan(source), engine::rows);
  }
}
