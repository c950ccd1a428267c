package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.explode;
import static dev.millrace.api.frame.Functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.millrace.api.MillraceException;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineProvider;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.engine.EngineCatalog;
import dev.millrace.runtime.plan.PlanningException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What the SPI asks of an engine besides right rows. */
final class ContractCases {
  private record Item(long id, String name) {}

  private record Unreadable(MillraceException failure) implements Split {
    @Override
    public BatchReader open() {
      throw failure;
    }

    @Override
    public long estimatedBytes() {
      return 1;
    }
  }

  private record UnreadableSource(String name, Schema schema, long estimatedBytes)
      implements Source {
    @Override
    public List<Split> splits(ScanRequest request) {
      return List.of(
          new Unreadable(new MillraceException("line 3 of broken.csv has too many cells")));
    }
  }

  private static final List<Item> ITEMS = List.of(new Item(1, "tea"), new Item(2, "milk"));

  private final EngineProvider provider;
  private final Engine<?> engine;
  private final Frame items;

  ContractCases(Subject subject) {
    this.provider = subject.provider();
    this.engine = subject.engine();
    this.items = Frame.fromRecords(Item.class, ITEMS, engine::rows);
  }

  Stream<DynamicTest> tests() {
    return Stream.of(
        dynamicTest("ServiceLoader finds it", this::isFound),
        dynamicTest("it offers a Materializer if it declares one", this::materializesAsDeclared),
        dynamicTest("planning refuses what it does not declare", this::refusesTheUndeclared),
        dynamicTest("actions run", this::runsActions),
        dynamicTest("a retained result can be read again", this::retains),
        dynamicTest("several threads use it at once", this::servesThreads),
        dynamicTest("a source's own error passes through", this::passesErrorsOn));
  }

  private void isFound() {
    assertThat(provider.spiVersion()).isEqualTo(EngineProvider.SPI_VERSION);
    assertThat(EngineCatalog.discover(provider.getClass().getClassLoader()).find(provider.name()))
        .containsInstanceOf(provider.getClass());
  }

  private void materializesAsDeclared() {
    assertThat(engine.materializer().isPresent())
        .isEqualTo(provider.capabilities().has(Capabilities.Feature.MATERIALIZE));
  }

  private void refusesTheUndeclared() throws IOException {
    Map<Capabilities.Feature, Expr> uses =
        Map.of(
            Capabilities.Feature.WINDOWS, count().over(),
            Capabilities.Feature.EXPLODE, explode(array(col("id"))),
            Capabilities.Feature.LAMBDAS,
                udf("twice", Long.class, Long.class, id -> 2 * id).apply(col("id")),
            Capabilities.Feature.MATERIALIZE, col("id"));
    Path source = Files.writeString(Files.createTempFile("conformance", ".csv"), "id\n1\n");
    try {
      uses.forEach(
          (feature, use) ->
              assertThat(isRefused(source, feature, use))
                  .as("%s is refused", feature)
                  .isEqualTo(!provider.capabilities().has(feature)));
    } finally {
      Files.delete(source);
    }
  }

  private boolean isRefused(Path source, Capabilities.Feature feature, Expr use) {
    TransformBuilder step =
        TransformDefinition.builder("step")
            .input("ids")
            .compute(arguments -> arguments.frame("ids").select(use.as("result")));
    PipelineDefinition pipeline =
        PipelineDefinition.builder("conformance")
            .add(feature == Capabilities.Feature.MATERIALIZE ? step.output("stored") : step)
            .build();
    try (Millrace millrace =
        Millrace.builder()
            .pipeline(pipeline)
            .engine(provider.name())
            .source("ids", source.toString())
            .warehouse(source + ".warehouse")
            .build()) {
      millrace.plan(RunOptions.ALL);
      return false;
    } catch (PlanningException e) {
      assertThat(e).hasMessageContaining(provider.name());
      return true;
    }
  }

  private void runsActions() {
    assertThat(items.count()).isEqualTo(2);
    assertThat(items.orderBy("id").collect(Item.class)).isEqualTo(ITEMS);
    assertThat(items.filter(col("id").gt(2)).first()).isEmpty();
  }

  private void retains() {
    Frame kept =
        Frame.of("kept", engine.retain(items.filter(col("id").eq(2)).plan()), engine::rows);

    assertThat(kept.union(kept).collect(Item.class)).containsExactly(ITEMS.get(1), ITEMS.get(1));
    assertThat(kept.collect(Item.class)).containsExactly(ITEMS.get(1));
  }

  private void servesThreads() throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(ITEMS.size());
    try {
      List<Future<List<Item>>> results =
          ITEMS.stream()
              .map(
                  item ->
                      threads.submit(
                          () -> items.filter(col("id").eq(item.id())).collect(Item.class)))
              .toList();
      for (int i = 0; i < ITEMS.size(); i++) {
        assertThat(results.get(i).get()).containsExactly(ITEMS.get(i));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void passesErrorsOn() {
    Plan plan = new Plan.Scan(new UnreadableSource("broken", Schema.parse("id: int"), 1));

    assertThatThrownBy(() -> engine.rows(plan).toList())
        .isInstanceOf(MillraceException.class)
        .hasMessage("line 3 of broken.csv has too many cells");
  }
}
