package dev.millrace.engine.local.flow;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.Schema;
import dev.millrace.engine.local.vector.Concatenation;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The engine's threads. Each parallel step takes up to {@link #threads()} of them from a pool that
 * grows, so a step that waits for a slow reader never holds up another.
 */
public final class Workers implements AutoCloseable {
  /** Below this many values, handing work to another thread costs more than it saves. */
  private static final int PARALLEL_VALUES = 1 << 16;

  /** A pipeline is as deep as its plan, and a loop in a transform can make that very deep. */
  private static final long STACK_BYTES = 64L << 20;

  private final int threads;
  private final ExecutorService pool;

  public Workers(int threads, ClassLoader classLoader) {
    this.threads = threads;
    this.pool =
        Executors.newCachedThreadPool(
            job -> {
              Thread thread = new Thread(null, job, "millrace-local", STACK_BYTES);
              thread.setDaemon(true);
              // Jobs hand their failures to whoever waits for them. What is left is an idle thread
              // that meets a full heap, which has nothing to tell.
              thread.setUncaughtExceptionHandler((idle, failure) -> {});
              thread.setContextClassLoader(classLoader);
              return thread;
            });
  }

  private Workers(ExecutorService pool) {
    this.threads = 1;
    this.pool = pool;
  }

  /** Workers that do everything on the calling thread, for a task that is itself one of several. */
  public Workers oneThread() {
    return new Workers(pool);
  }

  public int threads() {
    return threads;
  }

  /** Runs the tasks side by side, and returns when all have ended. */
  public void run(int tasks, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    Runnable job =
        () -> {
          for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
            Cancellation.check();
            task.accept(index);
          }
        };
    if (Math.min(tasks, threads) <= 1) {
      job.run();
    } else {
      start(Math.min(tasks, threads), job).await();
    }
  }

  /** Does the work on one of these threads, for the sake of its large stack. */
  public <T> T call(Supplier<T> work) {
    AtomicReference<T> result = new AtomicReference<>();
    start(1, () -> result.set(work.get())).await();
    return requireNonNull(result.get());
  }

  /** The tasks' results, in order. */
  public <T> List<T> map(int tasks, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(tasks, null));
    run(tasks, index -> results.set(index, task.apply(index)));
    return results;
  }

  /** As {@link #map}, but on the calling thread when the tasks together touch few values. */
  public <T> List<T> map(int tasks, long values, IntFunction<T> task) {
    return values < PARALLEL_VALUES
        ? IntStream.range(0, tasks).mapToObj(task).toList()
        : map(tasks, task);
  }

  /** Cuts {@code rows} rows into one range for each thread, or into one if they are few. */
  public <T> List<T> mapRanges(int rows, RangeTask<T> task) {
    int ranges = rows < PARALLEL_VALUES ? 1 : threads;
    return map(
        ranges,
        i ->
            task.apply(
                i, (int) ((long) rows * i / ranges), (int) ((long) rows * (i + 1) / ranges)));
  }

  /** Work on the rows from {@code from} up to {@code to}, which are range number {@code index}. */
  @FunctionalInterface
  public interface RangeTask<T> {
    T apply(int index, int from, int to);
  }

  /** All the batches as one. */
  public Batch concatenate(Schema schema, List<Batch> batches) {
    if (batches.size() == 1) {
      return batches.get(0);
    }
    int rows = Vectors.arrayLength(batches.stream().mapToLong(Batch::rows).sum());
    return new Batch(
        rows,
        map(
            schema.size(),
            (long) rows * schema.size(),
            column -> Concatenation.column(schema.type(column), batches, column)));
  }

  Crew start(int count, Runnable job) {
    Crew crew = new Crew();
    crew.start(pool, count, job);
    return crew;
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
