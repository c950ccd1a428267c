package dev.millrace.api.spi;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * A live engine, called from several threads at once. When a calling thread is interrupted, the
 * engine gives up that thread's work. An error in the data is a {@link DataException}, and a {@link
 * MillraceException} from a source passes through unchanged.
 *
 * @param <F> the engine's own frame type, or {@code Void} when it offers none
 */
public interface Engine<F> extends AutoCloseable {
  /** Evaluates a plan and hands over its rows. */
  BatchReader rows(Plan plan);

  /**
   * Evaluates a plan once, for a result that is read several times. What comes back gives the same
   * rows each time, until the engine closes.
   */
  default Plan retain(Plan plan) {
    return new Plan.Scan(collect("result", plan));
  }

  /** Evaluates a plan into rows that outlive the engine, as the results of a preview do. */
  default MemorySource collect(String name, Plan plan) {
    BatchReader rows = plan instanceof Plan.Scan scan ? scan.source().read() : rows(plan);
    return new MemorySource(name, plan.schema(), rows.toList());
  }

  /**
   * Called before each transform whose signature has the engine's own frame type, for set-up that
   * portable transforms should not pay for.
   */
  default void prepareOwnFrames() {}

  /**
   * A plan as the engine's own frame, which the caller may change without affecting anyone else.
   */
  default F evaluate(Plan plan) {
    throw new UnsupportedOperationException("This engine has no frame type of its own");
  }

  /**
   * The schema of an engine's own frame, which then comes back to the engine as a {@link
   * Plan.Held}.
   */
  default Schema schema(F frame) {
    throw new UnsupportedOperationException("This engine has no frame type of its own");
  }

  /**
   * The shape of an engine's own frame as a plan, which serves analysis and is never run. A part of
   * the frame that came from {@link #evaluate} is the very plan that was evaluated. Other types and
   * functions need not be right, and rows of unknown making are a {@link Plan.Held}.
   */
  default Plan outline(F frame) {
    return new Plan.Held(frame, schema(frame));
  }

  /**
   * Why an engine's own frame may hold other rows although all that came from {@link #evaluate} is
   * unchanged, such as {@code it reads the clock}.
   */
  default Optional<String> hiddenInput(F frame) {
    return Optional.empty();
  }

  /** Present exactly when the engine declares {@code MATERIALIZE}. User code never gets it. */
  default Optional<Materializer> materializer() {
    return Optional.empty();
  }

  /** Present if the engine has a catalog of tables. */
  default Optional<TableCatalog> catalog() {
    return Optional.empty();
  }

  /** What {@code context.resource(type)} gives. */
  default <T> Optional<T> resource(Class<T> type) {
    return Optional.empty();
  }

  /**
   * Runs one transform's whole work on the calling thread, so that the engine can label it, cancel
   * what it leaves behind and translate the errors of native calls.
   */
  default <T> T within(String transform, Callable<T> work) throws Exception {
    return work.call();
  }

  @Override
  void close();
}
