package dev.millrace.api;

import dev.millrace.api.frame.Frame;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a transform or a hook can ask of the run. */
public interface TransformContext {
  /** The transform's name. */
  String name();

  /** Why the transform failed, in a failure hook. */
  Optional<Throwable> error();

  /**
   * Text kept between runs. Changes count only if the transform succeeds, and are committed with
   * its outputs.
   */
  Map<String, String> state();

  /** Whether this run reads only added rows. */
  boolean isIncremental();

  /** Whether nothing will be committed. */
  boolean isPreview();

  /** The branch that this run writes to, unless it writes to the main warehouse. */
  default Optional<String> branch() {
    return Optional.empty();
  }

  /** An object of the engine's, such as its {@code SparkSession}, or one given to the runtime. */
  <T> T resource(Class<T> type);

  /** An environment variable's value, which is then masked in messages and history. */
  String secret(String name);

  /** A frame with one column for each of the record's components. */
  <R extends Record> Frame frameOf(Class<R> type, List<R> rows);

  /**
   * Commits nothing more and leaves the same input for the next run, without counting as a failure.
   * The method goes on, and what it returns is ignored.
   */
  void abort();

  /** Adds a line to the transform's log. */
  void log(String message);
}
