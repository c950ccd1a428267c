package dev.millrace.engine.local;

import static dev.millrace.api.frame.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StreamingTest extends EngineFixture {
  private static final Schema IDS = Schema.parse("id: int");

  private static Batch one(int id) {
    return Batch.of(IDS, List.of(List.of(id)));
  }

  private static ScatteredSource failingAt(int split, MillraceException failure) {
    return new ScatteredSource(
        IDS,
        2000,
        id -> {
          if (id == split) {
            throw failure;
          }
          return one(id);
        });
  }

  @Test
  void rowsKeepTheSourcesOrderAndAreReadOnlyALittleAhead() {
    ScatteredSource source = new ScatteredSource(IDS, 2000, StreamingTest::one);

    try (BatchReader reader = engine.rows(frame(source).filter(col("id").mod(2).eq(0)).plan())) {
      assertThat(reader.next().row(0)).containsExactly(0);
      assertThat(source.opened).hasValueLessThan(20);
      assertThat(reader.toRows())
          .isEqualTo(IntStream.range(1, 1000).mapToObj(half -> row(2 * half)).toList());
    }
    assertThat(source.closed).hasValue(2000);
  }

  @Test
  void limitStopsReadingAndIsSparedAFailureFurtherOn() {
    ScatteredSource source = failingAt(5, new MillraceException("never reached"));

    assertThat(rows(frame(source).offset(2).limit(3))).containsExactly(row(2), row(3), row(4));
    assertThat(source.opened).hasValueLessThan(30);
  }

  @Test
  void aSourcesFailurePassesThroughUnchangedAndEverySplitIsClosed() {
    MillraceException failure = new MillraceException("line 7 is cut off");
    ScatteredSource source = failingAt(30, failure);

    assertThatThrownBy(() -> frame(source).count()).isSameAs(failure);
    assertThat(source.closed).hasValue(source.opened.get());
    assertThatThrownBy(() -> rows(frame(source))).isSameAs(failure);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void interruptionEndsAJoinThatWouldTakeHours(boolean streaming) throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    Batch many = new Batch(100_000, List.of(Vector.repeat(Type.INT, 1, 100_000)));
    Frame large =
        frame(
            new ScatteredSource(
                IDS,
                100,
                id -> {
                  started.countDown();
                  return many;
                }));
    Frame never =
        large.join(
            frame(
                new MemorySource(
                    "other", Schema.parse("other: int"), List.of(many.take(new int[9000], 9000)))),
            col("id").lt(col("other")));
    CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
    Thread caller =
        new Thread(
            () -> {
              try {
                rows(streaming ? never : never.distinct());
              } catch (CancellationException e) {
                stillInterrupted.complete(Thread.currentThread().isInterrupted());
              }
            });

    caller.start();
    started.await();
    caller.interrupt();

    assertThat(stillInterrupted.get()).isTrue();
  }

  @Test
  void aRetainedResultIsNotComputedAgain() {
    ScatteredSource source = new ScatteredSource(IDS, 3, StreamingTest::one);
    Plan retained = engine.retain(frame(source).plan());

    assertThat(engine.rows(retained).toRows())
        .containsExactly(row(0), row(1), row(2))
        .isEqualTo(engine.rows(retained).toRows());
    assertThat(source.opened).hasValue(3);
  }

  @Test
  void wrongSettingsAreRefusedByName() {
    assertThatThrownBy(() -> open(Map.of("thread", "2")))
        .hasMessage(
            "The local engine has no setting 'thread'. Its settings are 'threads' and 'memory'.");
    assertThatThrownBy(() -> open(Map.of("threads", "0")))
        .hasMessageContaining("'threads' is '0', but must be a whole number");
  }
}
