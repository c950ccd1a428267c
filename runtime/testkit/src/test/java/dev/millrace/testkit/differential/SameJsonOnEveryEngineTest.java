package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.fromJson;
import static dev.millrace.api.frame.Functions.getJsonObject;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Reads random JSON on the local engine and on Spark. {@code -Dmillrace.plans=300} tries more types
 * and paths.
 */
class SameJsonOnEveryEngineTest {
  @Test
  void localReadsWhatSparkDoes() {
    RandomJson random = new RandomJson(new Dice(Long.getLong("millrace.seed", 1)));
    List<String> differences = new ArrayList<>();
    for (int round = 0; round < Integer.getInteger("millrace.plans", 10); round++) {
      Type type = random.type();
      List<List<String>> texts =
          Stream.generate(() -> List.of(random.text(type))).limit(300).toList();
      Frame input =
          Frame.of(
              "texts",
              new Plan.Scan(MemorySource.ofRows("texts", Schema.parse("text: string"), texts)),
              Engines.LOCAL);
      for (Expr call :
          List.of(fromJson(col("text"), type), getJsonObject(col("text"), random.path()))) {
        Plan plan = input.select(call).plan();
        List<?> local = Engines.LOCAL.rows(plan).toRows();
        List<?> spark = Engines.spark(round).rows(plan).toRows();
        IntStream.range(0, texts.size())
            .filter(row -> !Outcome.text(local.get(row)).equals(Outcome.text(spark.get(row))))
            .limit(2)
            .forEach(
                row ->
                    differences.add(
                        "\n%s %s of %s: local %s, spark %s"
                            .formatted(
                                call,
                                plan.schema().type(0),
                                texts.get(row).get(0),
                                Outcome.text(local.get(row)),
                                Outcome.text(spark.get(row)))));
      }
    }
    assertThat(differences).isEmpty();
  }
}
