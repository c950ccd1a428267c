package dev.millrace.runtime.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.IncrementalSpec;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.SourceSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the code key, the plan key and the checks' key make of edits. */
class NamelessKeysTest {
  @TempDir Path folder;

  private static final String SHOP =
      """
      @Pipeline(name = "shop") public class Shop {
        final int factor = Integer.parseInt("100");
        enum Unit { CENTS }
        record Price(long cents) {}
        @Transform Frame paid(@Input("in") Frame in) { return in.filter(col("id").gt(0)); }
        @Transform @Output("out")
        Frame t(@Input(transform = "paid", snapshot = true) Frame orders, @Param(value = "fee", defaultValue = "2") int fee) {
          Supplier<Integer> extra = new Supplier<>() { public Integer get() { return fee + Shop.class.getModifiers(); } };
          UnaryOperator<Frame> step = rows -> rows.select(col("id"), col("amount").multiply(factor).plus(extra.get()).as(Unit.CENTS.name()));
          return step.apply(orders).withColumn("odd", udf("f", Long.class, Long.class, id -> new Price(id % 7).cents()).apply(col("id")));
        }
        /*more*/
      }
      """;

  private Step step(String source) throws Exception {
    return step(source, "id,amount\n1,2.5\n", Map.of());
  }

  /** The last step of the source's first class. */
  private Step step(String source, String rows, Map<String, Object> options) throws Exception {
    Files.writeString(folder.resolve("in.csv"), rows);
    Class<?> pipeline =
        Compiled.in(folder, source).load(source.replaceFirst("(?s).*?class (\\w+).*", "$1"));
    List<Step> steps =
        Keyed.steps(
            folder,
            project ->
                project
                    .source("in", new SourceSpec("in.csv", options))
                    .source("moved", "in.csv")
                    .pipeline(pipeline));
    return steps.get(steps.size() - 1);
  }

  private static String with(String member) {
    return SHOP.replace("/*more*/", member);
  }

  private static void assertSameRows(Step edited, Step original) {
    assertThat(edited.buildKey()).isNotEqualTo(original.buildKey());
    assertThat(edited.codeKey()).isEqualTo(original.codeKey());
    assertThat(edited.planKey()).isPresent().isEqualTo(original.planKey());
  }

  @Test
  void namesAndDeclarationsAreNoChangeOfCode() throws Exception {
    String edited =
        with("@Checks(\"cents\") Check check() { return Check.notNull(\"id\").orDrop(); }")
            .replace("Shop", "Store")
            .replace("shop", "store")
            .replace(" t(", " cents(")
            .replace("paid", "settled")
            .replace("fee", "charge")
            .replace("\"in\"", "\"moved\"")
            .replace(
                "@Transform @Output(\"out\")",
                "@Transform(depends = \"settled\") @Incremental @Output(value = \"o\", mode = WriteMode.MERGE, keys = \"id\")");

    assertSameRows(step(edited), step(SHOP));
  }

  @Test
  void whatShapesRowsChangesBothKeys() throws Exception {
    Step original = step(SHOP);
    for (Step edited :
        List.of(
            step(SHOP.replace("\"100\"", "\"10\"")),
            step(SHOP.replace("\"2\"", "\"3\"")),
            step(SHOP.replace("gt(0)", "ge(0)")),
            step(SHOP.replace("% 7", "% 5")),
            step(SHOP.replace("\"odd\"", "\"even\"")),
            step(SHOP, "id,amount\n1,2.5\n", Map.of("nullValues", "-")),
            step(
                with(
                    "@Checks(\"paid\") Check check() { return Check.notNull(\"id\").orDrop(); }")))) {
      assertThat(edited.codeKey()).isNotEqualTo(original.codeKey());
      assertThat(edited.planKey()).isPresent().isNotEqualTo(original.planKey());
    }
  }

  @Test
  void anEditThatLeavesThePlanAloneKeepsThePlanKeyWhateverElseTheInputHas() throws Exception {
    Step original = step(SHOP);
    Step edited =
        step(
            SHOP.replace(
                "in.filter(col(\"id\").gt(0))",
                "in.withColumn(\"n\", col(\"id\")).filter(col(\"n\").gt(1 - 1))"),
            "note,id,amount\nx,1,2.5\n",
            Map.of());

    assertThat(edited.codeKey()).isNotEqualTo(original.codeKey());
    assertThat(edited.planKey()).isPresent().isEqualTo(original.planKey());
  }

  private static String giving(String frame) {
    return "public class P { @Transform @Output Frame t(@Input(\"in\") Frame a, @Input(\"moved\") Frame b) { return %s; } }"
        .formatted(frame);
  }

  @Test
  void differentPlansHaveDifferentKeys() throws Exception {
    List<String> frames =
        List.of(
            "a",
            "b",
            "a.union(b)",
            "a.except(b)",
            "b.except(a)",
            "a.distinct()",
            "a.limit(1)",
            "a.orderBy(col(\"id\")).limit(1)",
            "a.orderBy(col(\"id\").desc()).limit(1)",
            "a.join(b, JoinType.LEFT, \"id\").select(a.col(\"amount\"))",
            "a.join(b, JoinType.LEFT, \"id\").select(b.col(\"amount\"))",
            "a.agg(min(\"id\").as(\"x\"))",
            "a.agg(max(\"id\").as(\"x\"))",
            "a.select(lag(col(\"id\"), 1).over(Window.orderBy(\"id\")).as(\"x\"))",
            "a.select(lag(col(\"id\"), 2).over(Window.orderBy(\"id\")).as(\"x\"))",
            "a.select(lit(1).as(\"x\"))",
            "a.select(lit(\"1\").as(\"x\"))",
            "a.select(lit(new byte[] {1}).as(\"x\"))",
            "a.select(lit(new byte[] {2}).as(\"x\"))");
    StringBuilder source = new StringBuilder("public class P {");
    for (int index = 0; index < frames.size(); index++) {
      source.append(
          " @Transform @Output Frame t%d(@Input(\"in\") Frame a, @Input(\"b\") Frame b) { return %s; }"
              .formatted(index, frames.get(index)));
    }
    Files.writeString(folder.resolve("in.csv"), "id,amount\n1,2.5\n");
    Class<?> pipeline = Compiled.in(folder, source + "}").load("P");

    assertThat(Keyed.steps(folder, project -> project.source("b", "in.csv").pipeline(pipeline)))
        .hasSameSizeAs(frames)
        .map(step -> step.planKey().orElseThrow())
        .doesNotHaveDuplicates();
  }

  @Test
  void theClockOfAFrameIsKeyedWithoutItsValue() throws Exception {
    String source = giving("a.withColumn(\"at\", currentTimestamp())");
    Step step = step(source);

    assertThat(step.usesClock()).isTrue();
    assertThat(step.alwaysRuns()).hasValue("it reads the clock");
    assertThat(step.planKey()).isPresent().isEqualTo(step(source).planKey());
    assertThat(step(SHOP).usesClock()).isFalse();
    assertThat(step(SHOP.replace("gt(0)", "gt(Math.random())")).usesClock()).isTrue();
  }

  @Test
  void thereIsNoPlanKeyWhereOnlyARunCanTell() throws Exception {
    assertThat(step(giving("a.limit((int) b.count())")).planKey()).isEmpty();
    assertThat(step(giving("java.time.LocalDate.now().getYear() > 2000 ? a : b")).planKey())
        .isEmpty();
    assertThat(step(SHOP.replace("Frame in)", "Frame in, TransformContext context)")).planKey())
        .isEmpty();
  }

  @Test
  void aBuiltTransformWithHandlesCanBeRenamed() throws Exception {
    String source =
        """
        public class Shop {
          @Pipeline static PipelineDefinition shop() {
            StoreSpec store = StoreSpec.of(new DatasetName("out"), WriteMode.AUTO);
            return PipelineDefinition.builder("shop").add(TransformDefinition.builder("copy").input("in").param("rows", int.class, "1")
                .output(new OutputSpec("out", OutputSpec.Delivery.HANDLE, store)).compute(Shop::copy)).build();
          }
          static Object copy(Arguments a) {
            a.output("out").write(a.frame("in").limit(a.param("rows", Integer.class)));
            return null;
          }
        }
        """;
    String renamed =
        source
            .replace("Shop", "Store")
            .replace("shop", "store")
            .replace("copy", "first")
            .replace("\"in\"", "\"moved\"")
            .replace("\"out\"", "\"o\"")
            .replace("\"rows\"", "\"n\"");

    assertThat(step(renamed).codeKey())
        .isEqualTo(step(source).codeKey())
        .isNotEqualTo(step(source.replace("limit", "offset")).codeKey());
  }

  @Test
  void aCheckOfFreshnessLeavesEveryKeyAloneAndTheTransformCurrent() throws Exception {
    String fresh =
        with(
            "@Checks(\"t\") Check check() { return Check.that(\"c\", year(currentDate()).gt(2000)); }");
    Step step = step(fresh);
    Step again = step(fresh);

    assertThat(step.checksUseClock()).isTrue();
    assertThat(step.usesClock()).isFalse();
    assertThat(step.alwaysRuns()).isEmpty();
    assertThat(step.buildKey()).isEqualTo(again.buildKey());
    assertThat(step.checksKey())
        .isEqualTo(again.checksKey())
        .isNotEqualTo(step(fresh.replace("2000", "2001")).checksKey());
    assertThat(step(SHOP).checksUseClock()).isFalse();

    Step dropping = step(fresh.replace("gt(2000))", "gt(2000)).orDrop()"));
    assertThat(dropping.usesClock()).isTrue();
    assertThat(dropping.alwaysRuns()).hasValue("it reads the clock");
  }

  @Test
  void soDoesOneThatIsMadeFromJavasClock() throws Exception {
    String timed =
        with(
            "@Checks(\"t\") Check check() { return Check.that(\"c\", col(\"id\").lt(System.nanoTime())); }");
    Step step = step(timed);
    Step again = step(timed);

    assertThat(step.checksUseClock()).isTrue();
    assertThat(step.checksKey()).isEqualTo(again.checksKey());
    assertThat(step.codeKey()).isEqualTo(again.codeKey());
  }

  @Test
  void theChecksOfAnUnstoredUpstreamCountAsTheReadersOwn() throws Exception {
    Step step =
        step(
            with(
                "@Checks(\"paid\") Check check() { return Check.that(\"c\", year(currentDate()).gt(2000)); }"));

    assertSameRows(step, step(SHOP));
    assertThat(step.checksKey()).isNotEqualTo(step(SHOP).checksKey());
    assertThat(step.checksUseClock()).isTrue();
  }

  @Test
  void thePlanOfAnOutputThatOnlyAQuarantineStoresCounts() throws Exception {
    String source =
        giving("a.limit(1)")
            .replace("@Output", "")
            .replace(
                "class P {",
                "class P { @Checks(\"t\") Check check() { return Check.notNull(\"id\").orQuarantine(\"bad\"); }");

    assertThat(step(source).planKey())
        .isPresent()
        .isNotEqualTo(step(source.replace("limit(1)", "limit(2)")).planKey());
  }

  @Test
  void aVersionIsStatedAlsoWhenItIsOne() throws Exception {
    String source = giving("a").replace("@Output", "@Output @Incremental(%s)");

    assertThat(step(source.formatted("")).definition().incremental())
        .hasValue(IncrementalSpec.DEFAULT);
    assertThat(
            step(source.formatted("semanticVersion = 1, perBatch = true"))
                .definition()
                .incremental())
        .hasValue(IncrementalSpec.DEFAULT.withSemanticVersion(1).withPerBatch());
  }
}
