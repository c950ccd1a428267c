package dev.millrace.runtime.code;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.currentDate;
import static dev.millrace.api.frame.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.Check;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.KeySpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.source.SourceSpec;
import io.delta.tables.DeltaTable;
import java.io.File;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the build key makes of declarations, of objects' state and of hidden inputs. */
class StateKeyTest {
  private static final String PROPERTY = "millrace.test.region";

  @TempDir Path folder;

  private static TransformBuilder transform() {
    return TransformDefinition.builder("t").input("in").compute(arguments -> arguments.frame("in"));
  }

  private Step step(TransformBuilder transform, UnaryOperator<Millrace.Builder> configure) {
    TransformBuilder other =
        TransformDefinition.builder("other").noResult().compute(arguments -> null);
    return Keyed.step(
        folder,
        project ->
            configure.apply(
                project.pipeline(
                    PipelineDefinition.builder("p").add(transform).add(other).build())));
  }

  private Step step(TransformBuilder transform) {
    return step(transform, UnaryOperator.identity());
  }

  private Step stepOf(Object annotated) {
    return Keyed.step(
        folder,
        project -> project.pipeline(PipelineDefinition.builder("p").add(annotated).build()));
  }

  private String reason(Compute work) {
    return step(transform().compute(work)).alwaysRuns().orElse("none");
  }

  @Test
  void eachPartOfTheDeclarationCounts() {
    assertThat(
            Stream.of(
                    step(transform()),
                    step(transform().output("a")),
                    step(transform().output("b")),
                    step(
                        transform()
                            .output(
                                new StoreSpec(
                                    new DatasetName("a"),
                                    WriteMode.AUTO,
                                    List.of("x"),
                                    KeySpec.NONE,
                                    false))),
                    step(transform().depends("other")),
                    step(transform().checks(List.of(Check.notNull("x")))),
                    step(transform().checks(List.of(Check.notNull("x").orDrop()))),
                    step(transform().param("n", int.class, "1")),
                    step(
                        transform().param("n", int.class, "1"), project -> project.param("n", "2")),
                    step(
                        transform(),
                        project ->
                            project.source("in", SourceSpec.of("in.csv").with("separator", ";"))))
                .map(Step::buildKey))
        .doesNotHaveDuplicates();
  }

  @Test
  void whatCannotChangeRowsDoesNotCount() {
    Step moved =
        step(
            transform()
                .description("new")
                .tags("x")
                .retries(3)
                .onSuccess(context -> context.log("done")),
            project ->
                project
                    .source("in", folder.resolve("elsewhere/in.csv").toString())
                    .engine("spark"));

    assertThat(moved.buildKey()).isEqualTo(step(transform()).buildKey());
  }

  record Settings(Map<String, List<BigDecimal>> rates, DateTimeFormatter format) {}

  static final class ReadyMade {
    final Object used;
    final Object unused;

    ReadyMade(Object used, Object unused) {
      this.used = used;
      this.unused = unused;
    }

    @Transform
    Frame t(@Input("in") Frame in) {
      return in.withColumn("x", lit(used.toString()));
    }
  }

  private static Settings settings(String rate, Locale locale) {
    return new Settings(
        Map.of("DE", List.of(new BigDecimal(rate))), DateTimeFormatter.ofPattern("MMM", locale));
  }

  @Test
  void aReadyMadeObjectCountsByTheFieldsThatTheTransformReads() {
    Step step = stepOf(new ReadyMade(settings("0.19", Locale.GERMAN), Thread.currentThread()));

    assertThat(step.alwaysRuns()).isEmpty();
    assertThat(step.buildKey())
        .isEqualTo(stepOf(new ReadyMade(settings("0.19", Locale.GERMAN), "other")).buildKey())
        .isNotEqualTo(stepOf(new ReadyMade(settings("0.07", Locale.GERMAN), "other")).buildKey())
        .isNotEqualTo(stepOf(new ReadyMade(settings("0.19", Locale.FRENCH), "other")).buildKey());
  }

  @Test
  void stateThatCannotBeComparedMakesItRun() {
    assertThat(stepOf(new ReadyMade(Thread.currentThread(), "")).alwaysRuns())
        .hasValue("it holds a java.lang.Thread, whose state cannot be compared");
  }

  static final class Statics {
    static final AtomicInteger CALLS = new AtomicInteger();
    static final Map<String, String> CACHE = new ConcurrentHashMap<>();
    static int setElsewhere;

    @Transform
    Frame t(@Input("in") Frame in) {
      CALLS.incrementAndGet();
      return in.limit(setElsewhere).select(CACHE.computeIfAbsent("x", String::strip));
    }
  }

  @Test
  void aStaticFieldCountsByValueUnlessTheTransformItselfChangesIt() {
    String key = stepOf(Statics.class).buildKey();

    Statics.CALLS.incrementAndGet();
    Statics.CACHE.put("y", "y");
    assertThat(stepOf(Statics.class).buildKey()).isEqualTo(key);
    Statics.setElsewhere++;
    assertThat(stepOf(Statics.class).buildKey()).isNotEqualTo(key);
  }

  @Test
  void aNamedPropertyCountsByValue() {
    TransformBuilder reads =
        transform().compute(arguments -> System.getProperty(PROPERTY, "north"));
    String before = step(reads).buildKey();
    System.setProperty(PROPERTY, "south");
    try {
      assertThat(step(reads).buildKey()).isNotEqualTo(before);
      assertThat(step(reads).alwaysRuns()).isEmpty();
    } finally {
      System.clearProperty(PROPERTY);
    }
  }

  private static LocalDate today() {
    return LocalDate.now(ZoneOffset.UTC);
  }

  @Test
  void hiddenInputsMakeItRunEveryTime() {
    assertThat(reason(arguments -> today())).isEqualTo("it reads the clock");
    assertThat(reason(arguments -> currentDate())).isEqualTo("it reads the clock");
    assertThat(reason(arguments -> UUID.randomUUID())).isEqualTo("it uses random numbers");
    assertThat(reason(arguments -> new Random().nextInt())).isEqualTo("it uses random numbers");
    assertThat(reason(arguments -> arguments.context().state())).isEqualTo("it uses state()");
    assertThat(reason(arguments -> arguments.context().resource(String.class)))
        .isEqualTo("it uses resource()");
    assertThat(reason(arguments -> Files.readString(Path.of("rates.csv"))))
        .isEqualTo("it reads files or a network by itself");
    assertThat(reason(arguments -> System.getenv("API_TOKEN")))
        .isEqualTo("it reads the environment");
    assertThat(step(transform().always()).alwaysRuns()).hasValue("it is marked always");
    assertThat(
            step(transform()
                    .checks(List.of(Check.that("past", col("day").le(currentDate())).orDrop())))
                .alwaysRuns())
        .hasValue("it reads the clock");
    assertThat(step(transform().param("day", String.class, "${env:DAY}")).alwaysRuns())
        .hasValue("a parameter comes from the environment");
  }

  @Test
  void askingAboutAFileOrOpeningItMakesItRun() {
    assertThat(
            List.of(
                reason(arguments -> Files.exists(Path.of("holiday"))),
                reason(arguments -> new File("holiday").exists()),
                reason(arguments -> new ZipFile("rates.zip")),
                reason(arguments -> FileChannel.open(Path.of("rates.bin")))))
        .containsOnly("it reads files or a network by itself");
  }

  @Test
  void soDoesHandingAFileToALibraryOrOpeningADeltaTable() {
    assertThat(
            List.of(
                reason(arguments -> new ObjectMapper().readTree(new File("rates.json"))),
                reason(arguments -> DeltaTable.forPath(SparkSession.active(), "rates").history())))
        .containsOnly("it reads files or a network by itself");
  }

  @Test
  void rowsCollectedFromASparkQueryMayBeOfAnyTable() {
    assertThat(reason(arguments -> SparkSession.active().table("rates").first()))
        .isEqualTo("it may collect rows of a table that is not one of its inputs");
    assertThat(reason(arguments -> SparkSession.active().sql("select * from orders")))
        .isEqualTo("none");
  }

  @Test
  void sqlThatReadsTheClockCountsInANativeTransform() {
    TransformBuilder sql =
        transform().frameType(Dataset.class).compute(arguments -> "day < current_date()");

    assertThat(step(sql).alwaysRuns()).hasValue("it reads the clock");
  }

  @Test
  void aSeedAndASecretAreNoHiddenInputs() {
    assertThat(reason(arguments -> new Random(7).nextInt())).isEqualTo("none");
    assertThat(
            reason(
                arguments -> arguments.context().secret("TOKEN") + arguments.context().isPreview()))
        .isEqualTo("none");
  }
}
