package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.rowNumber;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallHeapTest {
  @Test
  void streamsAndSpillsMoreThanTheHeapHoldsAndPointsToSparkWhenItCannot(@TempDir Path folder)
      throws Exception {
    Path classes = folder.resolve("classes.log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:TieredStopAtLevel=1",
                "-Xlog:class+load:file=\"" + classes + "\"",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName())
            .redirectErrorStream(true)
            .start();

    List<String> printed =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(process.waitFor()).as("exit status, after %s", printed).isZero();
    assertThat(printed)
        .hasSize(7)
        .startsWith("20000000 rows")
        .endsWith("20000000 rows", "3000000 rows", "3000000 rows", "3000000 rows", "1 rows");
    assertThat(printed.get(1))
        .startsWith("The data does not fit in the local engine's memory")
        .contains("--engine spark", "-Xmx");
    assertThat(classes).content().contains("LocalEngine").doesNotContain("tech.tablesaw");
  }

  static final class Program {
    private Program() {}

    public static void main(String[] arguments) {
      Source source =
          new ScatteredSource(
              Schema.parse("id: long"),
              2000,
              split ->
                  new Batch(
                      10_000, List.of(new LongVector(Type.LONG, 10_000, new long[10_000], null))));
      try (Engine<?> engine = new LocalEngineProvider().open(EngineRequest.defaults())) {
        Frame frame = Frame.of("large", new Plan.Scan(source), engine::rows);
        Frame keyed =
            Frame.of(
                "keyed",
                new Plan.Scan(
                    new ScatteredSource(
                        Schema.parse("id: long"),
                        300,
                        split ->
                            new Batch(
                                10_000,
                                List.of(
                                    new LongVector(
                                        Type.LONG,
                                        10_000,
                                        LongStream.range(0, 10_000)
                                            .map(row -> row * 300 + split)
                                            .toArray(),
                                        null))))),
                engine::rows);
        for (Frame result :
            List.of(
                frame,
                frame.withColumn("place", rowNumber().over(Window.orderBy("id"))),
                frame.filter(col("id").ge(0)),
                keyed.orderBy(col("id").desc()),
                keyed.distinct(),
                keyed.join(keyed.select(col("id").as("other")), col("id").eq(col("other"))),
                keyed.agg(countDistinct("id")))) {
          System.out.println(outcome(engine, result));
        }
      }
    }

    private static String outcome(Engine<?> engine, Frame frame) {
      long rows = 0;
      try (BatchReader reader = engine.rows(frame.plan())) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          rows += batch.rows();
        }
        return rows + " rows";
      } catch (MillraceException e) {
        return e.getMessage();
      }
    }
  }
}
