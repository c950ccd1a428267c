package dev.millrace.runtime.decide;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.store.InputPosition;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that may be different each time they are read. */
record UnversionedInput(String reason, Supplier<Source> rows) implements PinnedInput {
  @Override
  public Source all() {
    return rows.get();
  }

  @Override
  public boolean hasVersions() {
    return false;
  }

  @Override
  public InputPosition position(@Nullable InputPosition known) {
    return new InputPosition.Unversioned();
  }

  @Override
  public Progress since(@Nullable InputPosition seen) {
    return new Replaced(Change.replacing(seen, reason));
  }
}
