package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.OnSuccess;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Pipeline;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.table.TableVersion;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DeclarationsTest extends Planning {
  @Pipeline(name = "shop", engine = "local")
  static final class Staging {
    @Transform(
        name = "large",
        description = "Big orders",
        tags = "staging",
        retries = 2,
        timeout = "90s")
    Frame anyName(
        @Input("/orders") Frame orders, @Param(value = "least", defaultValue = "2") int least) {
      return orders.filter(col("amount").ge(least));
    }

    record Halves(@Output("orders/first") Frame first, Frame rest, long count) {}

    @Transform
    Halves split(@Input(transform = "large") Frame orders) {
      return new Halves(orders.limit(1), orders.select("id"), orders.count());
    }

    @Transform(materialized = true, partitionBy = "id", depends = "large")
    Frame counted(
        @Input(transform = "split", output = "rest") Frame ids,
        @Input(transform = "split", output = "count") long count) {
      return ids.withColumn("of", lit(count));
    }
  }

  @Pipeline(name = "shop")
  static final class Hooks {
    @OnSuccess("counted")
    void announce(TransformContext context) {
      context.log("heard by another class");
    }

    @Checks(value = "split", output = "orders/first")
    Check key() {
      return Check.primaryKey("id");
    }
  }

  static final class Regions {
    @Pipeline(engine = "local")
    static PipelineDefinition regions() {
      PipelineDefinition.Builder pipeline = PipelineDefinition.builder("regions");
      for (String region : List.of("north", "south")) {
        pipeline.add(
            TransformDefinition.builder(region)
                .input("orders")
                .output("orders/" + region)
                .compute(arguments -> arguments.frame("orders").withColumn("region", lit(region))));
      }
      return pipeline.build();
    }
  }

  @Test
  void annotatedClassesAndFactoriesRun() {
    List<String> logged = new CopyOnWriteArrayList<>();
    RunListener listener =
        event -> {
          if (event instanceof RunEvent.Logged line) {
            logged.add(line.line());
          }
        };
    try (Millrace millrace =
        project(Hooks.class, Staging.class, Regions.class).inMemory().listener(listener).build()) {
      RunResult result = millrace.run(RunOptions.ALL);

      assertThat(result.transforms())
          .extracting(TransformResult::pipeline)
          .containsExactly("shop", "shop", "shop", "regions", "regions");
      assertThat(millrace.datasets().list())
          .extracting(DatasetName::alias)
          .containsExactly("counted", "orders/first", "orders/north", "orders/south");
      TableVersion counted = millrace.datasets().find(new DatasetName("counted")).orElseThrow();
      assertThat(counted.partitionBy()).containsExactly("id");
      assertThat(counted.read("counted").read().toRows().toString()).isEqualTo("[[1, 1]]");
      assertThat(result.transform("split").checks())
          .extracting(CheckResult::name)
          .containsExactly("primary_key(id)");
      assertThat(logged).containsExactly("heard by another class");
    }
  }

  @Test
  void optionsReachTheDefinition() {
    TransformDefinition large = plan(project(Staging.class).inMemory()).steps().get(0).definition();

    assertThat(
            List.of(
                large.name(),
                large.description(),
                large.tags(),
                large.retries(),
                large.timeout().orElseThrow()))
        .containsExactly("large", "Big orders", Set.of("staging"), 2, Duration.ofSeconds(90));
  }

  abstract static class Base {
    @Transform
    Frame inherited(@Input("orders") Frame orders) {
      return orders;
    }
  }

  static final class Derived extends Base {
    @Override
    Frame inherited(Frame orders) {
      return orders.select("id");
    }
  }

  @Test
  void anInheritedTransformRunsItsOverride() {
    assertThat(plan(project(Derived.class)).outputs().values())
        .singleElement()
        .satisfies(
            plans -> assertThat(plans.get("inherited").schema().names()).containsExactly("id"));
  }
}
