package dev.millrace.runtime.check;

import dev.millrace.api.MillraceException;
import java.util.List;

/** Checks that failed their transform. */
public final class CheckFailure extends MillraceException {
  private final List<String> samples;

  CheckFailure(String message, List<String> samples) {
    super(message);
    this.samples = List.copyOf(samples);
  }

  /** A few of the rows that broke them, as lines of text. */
  public List<String> samples() {
    return samples;
  }
}
