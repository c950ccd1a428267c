package dev.millrace.runtime.decide;

import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.store.InputPosition;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that may be different each time they are read. */
record UnversionedInput(String reason, Supplier<Source> rows)
    implements PinnedInput, PinnedInput.Progress {
  static UnversionedInput of(String alias, Supplier<Source> rows) {
    return new UnversionedInput(alias + " is read afresh in each run", rows);
  }

  @Override
  public Source all() {
    return rows.get();
  }

  @Override
  public boolean hasVersions() {
    return false;
  }

  @Override
  public Progress since(@Nullable InputPosition seen, Reader reader) {
    return this;
  }

  @Override
  public Change change() {
    return Change.of(Change.Kind.REPLACED, reason);
  }

  @Override
  public boolean overlaps() {
    return false;
  }

  @Override
  public Source added() {
    return all();
  }

  @Override
  public Source previous() {
    return new MemorySource("no rows", all().schema(), List.of());
  }

  @Override
  public Source current() {
    return all();
  }

  @Override
  public List<Source> batches(boolean resumed) {
    return List.of(all());
  }

  @Override
  public InputPosition position(boolean resumed) {
    return new InputPosition.Unversioned();
  }
}
