package dev.millrace.runtime.store;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a build's rows that its inputs no longer tell. Each text goes into a message.
 *
 * @param irreplaceable the rows that no rebuild would make again, if there are any
 * @param timeBound what shaped the rows, so that a rebuild would give them other values
 * @param hiddenInput what the transform read beside its inputs, so that it is never current
 * @param erased whether rows were deleted by hand since the inputs were read
 */
public record Provenance(
    @Nullable String irreplaceable,
    @Nullable String timeBound,
    @Nullable String hiddenInput,
    boolean erased) {
  public static final Provenance PLAIN = new Provenance(null, null, null, false);

  /** With these irreplaceable rows, unless it has some already. */
  public Provenance holding(@Nullable String rows) {
    return irreplaceable != null ? this : new Provenance(rows, timeBound, hiddenInput, erased);
  }

  public Provenance shapedBy(@Nullable String cause) {
    return timeBound != null ? this : new Provenance(irreplaceable, cause, hiddenInput, erased);
  }

  public Provenance reading(@Nullable String hidden) {
    return new Provenance(irreplaceable, timeBound, hidden, erased);
  }

  public Provenance afterErasure() {
    return new Provenance(irreplaceable, timeBound, hiddenInput, true)
        .holding("the deletion of rows by hand");
  }
}
