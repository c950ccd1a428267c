package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Emitter;
import dev.millrace.api.Input;
import dev.millrace.api.OnFailure;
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
import dev.millrace.runtime.code.Compiled;
import dev.millrace.runtime.event.CheckResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.table.TableVersion;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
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

  static final class Signatures {
    @Transform
    void a(
        Frame unmarked,
        @Input(value = "orders", id = "x") Frame twice,
        @Output("x") Frame notAWriter) {}

    @Transform
    Frame b(@Input("orders") Frame orders, @Input("customers") Dataset<Row> customers) {
      return orders;
    }

    @Transform
    @Output("c")
    void c(Emitter<Frame> nowhere) {}

    @Transform(timeout = "soon", retries = -1)
    void d(@Param("p") File file, @Param(value = "q", defaultValue = "many") int q) {}

    @Transform(partitionBy = "day")
    Frame e(@Input("orders") Frame orders) {
      return orders;
    }

    @Transform
    @Output("f")
    String f() {
      return "";
    }

    @Transform
    @Output("g")
    Staging.Halves g(@Input("orders") Frame orders) {
      return new Staging.Halves(orders, orders, 0);
    }
  }

  @Test
  void everyBadSignatureIsReportedAtOnce() {
    assertStartWith(
        problems(project(Signatures.class)),
        "a: parameter 'unmarked' does not say where it comes from. Mark it with @Input or @Param.",
        "a: parameter 'twice' must name one thing in @Input",
        "a: parameter 'notAWriter' has @Output, so it must be an Emitter or an OutputHandle.",
        "b: its signature mixes Frame and Dataset. Use one frame type throughout.",
        "c: it has @Output but returns nothing.",
        "c: parameter 'nowhere' does not say where it writes.",
        "d: retries is -1.",
        "d: the timeout 'soon' is not a length of time such as 90s",
        "d: parameter 'p' cannot be a File.",
        "d: parameter 'q' must be a whole number that fits an int, but is 'many'",
        "e: it has partitionBy but stores nothing.",
        "f: java.lang.String is not a frame type of any engine here",
        "g: it returns several outputs. Move @Output to the components of Halves.");
  }

  static final class Attachments {
    @Transform
    Frame paid(@Input("orders") Frame orders) {
      return orders;
    }

    @OnFailure("payd")
    void a() {}

    @OnSuccess
    void b(String message) {}

    @Checks("paid")
    List<String> c() {
      return List.of("no");
    }

    @Output("forgotten")
    Frame d(@Input("orders") Frame orders) {
      return orders;
    }

    @Checks(value = "paid", input = "order")
    Check e() {
      return Check.notNull("id");
    }
  }

  @Test
  void hooksAndChecksMustFitATransform() {
    assertStartWith(
        problems(project(Attachments.class)),
        "d: it has @Output or @Incremental but would never run. Add @Transform.",
        "b: a hook takes a TransformContext or nothing.",
        "c: a @Checks method takes nothing and returns a List<Check>.",
        "a: no transform 'payd' in this pipeline (closest: 'paid')",
        "paid: its checks name the input 'order' (closest: 'orders'), but its frame inputs are [orders].");
  }

  static final class Alerts {
    @OnFailure
    void page() {}
  }

  @Test
  void aHookThatAppliesToNoTransformIsAProblem() {
    assertStartWith(
        problems(project(Alerts.class)),
        "page: the hook would never run, as its class has no @Transform.");
  }

  static final class NeedsArguments extends Base {
    NeedsArguments(int unused) {}
  }

  static final class Refuses extends Base {
    Refuses() {
      throw new IllegalStateException("no licence");
    }
  }

  static final class Empty {}

  @Test
  void aClassThatCannotBeUsedIsAProblem() {
    assertThat(
            String.join("\n", problems(project(NeedsArguments.class, Refuses.class, Empty.class))))
        .contains("NeedsArguments cannot be made. Give it a constructor that takes nothing")
        .contains("Refuses threw java.lang.IllegalStateException: no licence")
        .contains("Empty declares nothing. Mark a method with @Transform.");
  }

  @Test
  void aSignatureWithAMissingEnginesTypeIsAProblem() throws Exception {
    Compiled compiled =
        Compiled.in(
            folder,
            "class Gone {}",
            "public class P { @Transform public void t(@Input(\"orders\") Gone rows) {} }");
    Files.delete(compiled.classes().resolve("Gone.class"));

    assertThat(problems(project(compiled.load("P"))))
        .containsExactly(
            "P uses Gone, which is not on the class path. Add the engine or library that has it.");
  }

  @Test
  void problemsCarryTheFileAndLine() throws Exception {
    Compiled compiled =
        Compiled.in(
            folder,
            """
            @Pipeline(name = "shop") public class Shop {
              @Transform public Frame byCustomer(@Input("orders") Frame orders) {
                Frame all = orders.select("customer", "amount");
                return orders.groupBy("customer").agg(sum("amout"));
              }
              @Transform public Frame score(@Input(transform = "byCustomr") Frame rows) {
                return rows;
              }
            }
            """);

    assertThat(rejection(project(compiled.load("Shop")), RunOptions.ALL).getMessage().lines())
        .containsExactly(
            "Cannot plan pipeline 'shop': 2 problems",
            "  Shop.java:7 score: no transform 'byCustomr' to read (closest: 'byCustomer')",
            "  Shop.java:4 byCustomer: no column 'amout' in input 'orders' (closest: 'amount')");
  }

  @Test
  void theBuilderCollectsItsMistakesToo() {
    List<Problem> problems =
        rejection(
                project(
                    TransformDefinition.builder("idle"), copy("twice", "orders").input("orders")),
                RunOptions.ALL)
            .problems();

    assertStartWith(
        texts(problems), "idle: it has no work to do.", "twice: it has two inputs named 'orders'.");
    assertThat(problems.get(1).origin()).startsWith("Planning.java:");
  }

  enum Size {
    SMALL,
    LARGE
  }

  static final class Typed {
    @Transform
    void t(
        @Param("size") Size size,
        @Param("day") LocalDate day,
        @Param("on") boolean on,
        @Param("rate") BigDecimal rate,
        @Param(value = "wait", defaultValue = "15m") Duration wait,
        @Param(value = "note", defaultValue = "") String note) {}
  }

  @Test
  void parametersAreTyped() {
    RunPlan plan =
        plan(
            project(Typed.class)
                .param("size", "large")
                .param("day", "2024-02-29")
                .param("on", "true")
                .param("rate", "1.10"));

    assertThat(plan.steps().get(0).params().values())
        .containsExactly(
            Size.LARGE,
            LocalDate.of(2024, 2, 29),
            true,
            new BigDecimal("1.10"),
            Duration.ofMinutes(15),
            "");
  }

  @Test
  void aProjectsParameterMayBeForAPipelineThatIsNotLoadedUnlessItLooksMisspelt() {
    assertStartWith(
        texts(plan(project(Staging.class).inMemory().projectParam("region", "north")).warnings()),
        "no transform takes the parameter 'region'.");
    assertStartWith(
        problems(project(Staging.class).inMemory().param("region", "north")),
        "no transform takes the parameter 'region'.");
    assertStartWith(
        problems(project(Staging.class).inMemory().projectParam("lest", "1")),
        "no transform takes the parameter 'lest' (closest: 'least').");
  }

  @Test
  void unknownMissingAndMalformedParametersAreProblems() {
    assertStartWith(
        problems(
            project(Typed.class)
                .param("size", "huge")
                .param("day", "2023-02-29")
                .param("on", "yes")
                .param("rat", "1")
                .param("wait", "${env:W}")),
        "no transform takes the parameter 'rat' (closest: 'rate').",
        "t: parameter 'size' must be one of SMALL, LARGE, but is 'huge'",
        "t: parameter 'day' must be a date such as 2024-01-31, but is '2023-02-29'",
        "t: parameter 'on' must be one of true, false, but is 'yes'",
        "t: parameter 'rate' has no value. Give --param rate=VALUE",
        "t: parameter 'wait' is a secret, which only a String can hold.");
  }
}
