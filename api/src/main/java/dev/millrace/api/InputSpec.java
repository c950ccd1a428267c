package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * One input of a transform.
 *
 * @param name unique within the transform; what {@link Arguments} is asked for
 * @param snapshot whether an incremental run reads all of it
 * @param changes whether an incremental run goes on past updates and deletions
 */
public record InputSpec(
    String name, Ref ref, Delivery delivery, boolean snapshot, boolean changes) {
  public InputSpec(String name, Ref ref, Delivery delivery, boolean snapshot) {
    this(name, ref, delivery, snapshot, false);
  }

  /** What the input reads. */
  public sealed interface Ref {}

  /** A source or a stored dataset. */
  public record ByAlias(String alias) implements Ref {}

  /** A Delta table's id, or a name bound under {@code sources}. */
  public record ById(String id) implements Ref {}

  /**
   * A table's name in a query: a source, a dataset or an unstored result, in any letter case.
   *
   * @param alias the name, with {@code /} between its parts
   * @param place file, line and column
   */
  public record ByName(String alias, String place) implements Ref {}

  /** Another transform's output; {@code output} may be left out when it has one. */
  public record ByTransform(String transform, @Nullable String output) implements Ref {}

  /** The form in which the transform takes the input. */
  public enum Delivery {
    FRAME,
    VALUE,
    HANDLE
  }
}
