package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.runtime.Transforms.copying;
import static dev.millrace.runtime.Transforms.effect;
import static dev.millrace.runtime.Transforms.reading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformContext;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.Transforms.Numbered;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a transform keeps in {@code state()} from one run to the next. */
class StateTest extends ProjectTestBase {
  private static final Compute NEXT_ID = args -> numbered(args.context(), count(args.context()));
  private static final StoreSpec LOG = StoreSpec.of(new DatasetName("log"), WriteMode.APPEND);

  private final List<Integer> seen = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() {
    project = TestProject.inMemory(folder).write("raw/1.csv", "id", "1", "0");
  }

  private static int count(TransformContext context) {
    return Integer.parseInt(
        context.state().merge("runs", "1", (old, one) -> "" + (Integer.parseInt(old) + 1)));
  }

  private static Frame numbered(TransformContext context, long id) {
    return context.frameOf(Numbered.class, List.of(new Numbered(id)));
  }

  private static TransformBuilder fetch(String name) {
    return TransformDefinition.builder(name).takesContext().compute(NEXT_ID);
  }

  private TransformBuilder counter(String name) {
    return effect(name, context -> seen.add(count(context)));
  }

  @Test
  void stateIsKeptOnlyWhenItsTransformSucceeds() {
    Function<Integer, TransformBuilder> counting =
        divisor ->
            copying("count", "raw")
                .output("out")
                .takesContext()
                .compute(
                    args ->
                        args.frame("raw")
                            .limit(1)
                            .select(lit(count(args.context())).mod(divisor).as("runs")));

    project.with(counting.apply(9), counter("loose")).run();
    project.with(counting.apply(0)).attempt();
    project.millrace.preview(RunOptions.ALL);
    project.with(counting.apply(9), counter("loose")).run();

    assertThat(project.rows("out")).containsExactly("2");
    assertThat(seen).containsExactly(1, 2);
  }

  @Test
  void cursorBelongsToItsDatasetAndNotToTheTransformsName() {
    project.with(fetch("old").output(LOG)).run();
    project.with(fetch("new").output(LOG)).run();
    project.millrace.datasets().rename(LOG.dataset(), new DatasetName("pages"));
    project
        .with(fetch("new").output(StoreSpec.of(new DatasetName("pages"), WriteMode.APPEND)))
        .run();

    assertThat(project.rows("pages")).containsExactly("1", "2", "3");
  }

  @Test
  void cursorAndItsRowsGoOnlyTogetherAndOnlyByName() {
    project.with(fetch("fetch").output("log").incremental()).run();

    assertThat(project.run(RunOptions.ALL.fullyRefreshed()).transform("fetch").warnings())
        .singleElement()
        .asString()
        .contains("not refreshed");
    assertThat(project.rows("log")).containsExactly("1", "2");

    project.millrace.datasets().restore(LOG.dataset(), 0);
    project.run();
    assertThat(project.rows("log")).containsExactly("1", "2");

    project.run(TestProject.named("fetch").fullyRefreshed());
    assertThat(project.rows("log")).containsExactly("1");
  }

  @Test
  void transformThatChangesItsStateMustStoreTheFramesThatItPassesOn() {
    project.with(fetch("fetch"), reading("keep", "fetch").output(LOG));

    assertThat(project.failure("fetch"))
        .contains("passes on a result that it does not store", "@Output");
    assertThat(project.has("log")).isFalse();
  }

  @Test
  void stateKeptUnderANameCarriesOverToTheFirstOutput() {
    project.with(counter("fetch")).run();
    assertThat(project.with(fetch("fetch"), reading("keep", "fetch").output(LOG)).stop("fetch"))
        .contains("its state carries over");

    project.with(fetch("fetch").output("log").incremental()).run();
    project.run();
    assertThat(project.rows("log")).containsExactly("2", "3");

    project.millrace.datasets().drop(LOG.dataset());
    project.run();
    assertThat(project.rows("log")).containsExactly("1");
  }

  @Test
  void renamedTransformWithNoResultStopsBesideItsUnclaimedState() {
    project.with(counter("old")).run();

    assertThat(project.with(counter("new")).stop("new"))
        .contains("test@old.json", "--keep-rows --select new");
    project.run(TestProject.named("new").keepingRows());
    project.run();
    assertThat(seen).containsExactly(1, 2, 3);

    project.with(counter("other")).run(TestProject.named("other").fullyRefreshed());
    project.run();
    assertThat(seen).endsWith(1, 2);
  }

  public static final class Watermark {
    static volatile boolean fails;

    @Transform
    public long next(TransformContext context) {
      return count(context);
    }

    @Transform
    @Output(value = "log", mode = WriteMode.APPEND)
    public Frame keep(@Input(transform = "next") long id, TransformContext context) {
      if (fails) {
        Transforms.fail();
      }
      return numbered(context, id);
    }
  }

  @Test
  void stateOfAValueWaitsForItsReaders() {
    project.with(Watermark.class).run();
    Watermark.fails = true;
    project.attempt();
    Watermark.fails = false;
    project.run();

    assertThat(project.rows("log")).containsExactly("1", "2");
  }

  /** Emits the next two ids, and fails between them in its second run. */
  private static TransformBuilder pages() {
    AtomicInteger runs = new AtomicInteger();
    return Transforms.emitting()
        .always()
        .compute(
            args -> {
              args.emitter("out").emit(NEXT_ID.apply(args));
              if (runs.incrementAndGet() == 2) {
                Transforms.fail();
              }
              args.emitter("out").emit(NEXT_ID.apply(args));
              return null;
            });
  }

  @Test
  void generatorWithNeitherInputNorCursorAsksAboutItsBatches() {
    project.with(pages()).run();
    project.attempt();

    assertThat(project.stop("emit"))
        .contains("'out'", "dataset restore out --version 2", "emit(frame, state)");
    project.millrace.datasets().restore(new DatasetName("out"), 2);
    project.run();

    assertThat(project.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void generatorWithAnUnchangedInputTakesItsBatchesBackToItsCursor() {
    project.with(pages().input("raw")).run();
    project.attempt();

    assertThat(project.run().transform("emit").warnings()).isEmpty();
    assertThat(project.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void generatorResumesFromTheCursorOfItsLastBatch() {
    AtomicBoolean fails = new AtomicBoolean(true);
    project.with(
        Transforms.emitting()
            .compute(
                args -> {
                  for (int page =
                          Integer.parseInt(args.context().state().getOrDefault("next", "0"));
                      page < 3;
                      page++) {
                    if (page == 2 && fails.getAndSet(false)) {
                      args.<Frame>emitter("out").emit(numbered(args.context(), page));
                      Transforms.fail();
                    }
                    args.<Frame>emitter("out")
                        .emit(numbered(args.context(), page), Map.of("next", "" + (page + 1)));
                  }
                  return null;
                }));

    assertThat(project.failure("emit")).contains("the line went dead");
    project.run();
    project.run();

    assertThat(project.rows("out")).containsExactly("0", "1", "2");
  }
}
