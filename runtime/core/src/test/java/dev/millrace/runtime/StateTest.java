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
class StateTest extends RigFixture {
  private static final Compute NEXT_ID = args -> numbered(args.context(), count(args.context()));
  private static final StoreSpec LOG = StoreSpec.of(new DatasetName("log"), WriteMode.APPEND);

  private final List<Integer> seen = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() {
    rig = Rig.inMemory(folder).write("raw/1.csv", "id", "1", "0");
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

    rig.with(counting.apply(9), counter("loose")).run();
    rig.with(counting.apply(0)).attempt();
    rig.millrace.preview(RunOptions.ALL);
    rig.with(counting.apply(9), counter("loose")).run();

    assertThat(rig.rows("out")).containsExactly("2");
    assertThat(seen).containsExactly(1, 2);
  }

  @Test
  void cursorBelongsToItsDatasetAndNotToTheTransformsName() {
    rig.with(fetch("old").output(LOG)).run();
    rig.with(fetch("new").output(LOG)).run();
    rig.millrace.datasets().rename(LOG.dataset(), new DatasetName("pages"));
    rig.with(fetch("new").output(StoreSpec.of(new DatasetName("pages"), WriteMode.APPEND))).run();

    assertThat(rig.rows("pages")).containsExactly("1", "2", "3");
  }

  @Test
  void cursorAndItsRowsGoOnlyTogetherAndOnlyByName() {
    rig.with(fetch("fetch").output("log").incremental()).run();

    assertThat(rig.run(RunOptions.ALL.fullyRefreshed()).transform("fetch").warnings())
        .singleElement()
        .asString()
        .contains("not refreshed");
    assertThat(rig.rows("log")).containsExactly("1", "2");

    rig.millrace.datasets().restore(LOG.dataset(), 0);
    rig.run();
    assertThat(rig.rows("log")).containsExactly("1", "2");

    rig.run(Rig.named("fetch").fullyRefreshed());
    assertThat(rig.rows("log")).containsExactly("1");
  }

  @Test
  void transformThatChangesItsStateMustStoreTheFramesThatItPassesOn() {
    rig.with(fetch("fetch"), reading("keep", "fetch").output(LOG));

    assertThat(rig.failure("fetch"))
        .contains("passes on a result that it does not store", "@Output");
    assertThat(rig.has("log")).isFalse();
  }

  @Test
  void stateKeptUnderANameCarriesOverToTheFirstOutput() {
    rig.with(counter("fetch")).run();
    assertThat(rig.with(fetch("fetch"), reading("keep", "fetch").output(LOG)).stop("fetch"))
        .contains("its state carries over");

    rig.with(fetch("fetch").output("log").incremental()).run();
    rig.run();
    assertThat(rig.rows("log")).containsExactly("2", "3");

    rig.millrace.datasets().drop(LOG.dataset());
    rig.run();
    assertThat(rig.rows("log")).containsExactly("1");
  }

  @Test
  void renamedTransformWithNoResultStopsBesideItsUnclaimedState() {
    rig.with(counter("old")).run();

    assertThat(rig.with(counter("new")).stop("new"))
        .contains("test@old.json", "--keep-rows --select new");
    rig.run(Rig.named("new").keepingRows());
    rig.run();
    assertThat(seen).containsExactly(1, 2, 3);

    rig.with(counter("other")).run(Rig.named("other").fullyRefreshed());
    rig.run();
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
    rig.with(Watermark.class).run();
    Watermark.fails = true;
    rig.attempt();
    Watermark.fails = false;
    rig.run();

    assertThat(rig.rows("log")).containsExactly("1", "2");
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
    rig.with(pages()).run();
    rig.attempt();

    assertThat(rig.stop("emit"))
        .contains("'out'", "dataset restore out --version 2", "emit(frame, state)");
    rig.millrace.datasets().restore(new DatasetName("out"), 2);
    rig.run();

    assertThat(rig.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void generatorWithAnUnchangedInputTakesItsBatchesBackToItsCursor() {
    rig.with(pages().input("raw")).run();
    rig.attempt();

    assertThat(rig.run().transform("emit").warnings()).isEmpty();
    assertThat(rig.rows("out")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void generatorResumesFromTheCursorOfItsLastBatch() {
    AtomicBoolean fails = new AtomicBoolean(true);
    rig.with(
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

    assertThat(rig.failure("emit")).contains("the line went dead");
    rig.run();
    rig.run();

    assertThat(rig.rows("out")).containsExactly("0", "1", "2");
  }
}
