package dev.millrace.runtime.source.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.source.value.Limits;

/** Why a row cannot be read. Its reader adds the file and the line. */
public final class MalformedRow extends RuntimeException {
  public MalformedRow(String problem) {
    super(problem, null, false, false);
  }

  public String problem() {
    return requireNonNull(getMessage());
  }

  public static MalformedRow tooLong() {
    return new MalformedRow(
        "the row is longer than the limit of " + Limits.ROW_CHARACTERS + " characters.");
  }
}
