package dev.millrace.runtime.decide;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.store.InputPosition;

/** An input that cannot be read from where a build left off. */
record Replaced(Change change) implements PinnedInput.Progress {
  @Override
  public Source added() {
    throw notIncremental();
  }

  @Override
  public Source previous() {
    throw notIncremental();
  }

  @Override
  public Source current() {
    throw notIncremental();
  }

  @Override
  public InputPosition position() {
    throw notIncremental();
  }

  private IllegalStateException notIncremental() {
    return new IllegalStateException("Not incremental: " + change.reason());
  }
}
