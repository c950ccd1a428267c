package dev.millrace.runtime.decide;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.jdbc.CursorTable;
import dev.millrace.runtime.source.jdbc.Extract;
import dev.millrace.runtime.store.InputPosition;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A database's rows, of which a cursor tells the new ones. It tells nothing of deleted rows, so any
 * transform but an incremental one reads them afresh.
 *
 * @param identity null unless the reader takes only the new rows
 */
record CursorInput(String alias, Supplier<CursorTable> table, Extract.@Nullable Identity identity)
    implements PinnedInput {
  @Override
  public Source all() {
    return extract(null).source();
  }

  @Override
  public boolean hasVersions() {
    return identity != null;
  }

  @Override
  public PinnedInput resumable(boolean merges) {
    return new CursorInput(alias, table, merges ? Extract.Identity.VALUES : Extract.Identity.KEY);
  }

  @Override
  public Progress since(@Nullable InputPosition seen, Reader reader) {
    return identity == null ? UnversionedInput.of(alias, this::all) : new Fetched(this, seen);
  }

  private Extract extract(@Nullable String position) {
    return table
        .get()
        .since(position, Objects.requireNonNullElse(identity, Extract.Identity.VALUES));
  }

  private record Fetched(CursorInput input, @Nullable InputPosition seen) implements Progress {
    private Extract extract() {
      return input.extract(seen instanceof InputPosition.Cursor cursor ? cursor.text() : null);
    }

    private boolean hadNoCursor() {
      return seen != null && !(seen instanceof InputPosition.Cursor);
    }

    @Override
    public Change change() {
      if (seen == null) {
        return Change.of(Change.Kind.UNREAD, input.alias + " is a new input");
      }
      String gap = hadNoCursor() ? "it had no cursor" : extract().discontinuity().orElse(null);
      if (gap != null) {
        return Change.of(
            Change.Kind.REPLACED, "the new rows of " + input.alias + " cannot be told, as " + gap);
      }
      long rows = extract().count();
      return rows == 0
          ? Change.NONE
          : Change.of(Change.Kind.GAINED, input.alias + " gained " + Change.count(rows, "row"));
    }

    @Override
    public boolean overlaps() {
      return seen != null;
    }

    @Override
    public Source added() {
      return hadNoCursor()
          ? new MemorySource(input.alias, current().schema(), List.of())
          : extract().source();
    }

    @Override
    public Source previous() {
      throw new MillraceException(
          "Source '"
              + input.alias
              + "' is a database, which cannot be read as it was. Take the earlier rows from the output's previous().");
    }

    @Override
    public Source current() {
      return input.all();
    }

    @Override
    public List<Source> batches(boolean resumed) {
      return List.of(resumed ? added() : current());
    }

    @Override
    public InputPosition position(boolean resumed) {
      return new InputPosition.Cursor((resumed ? extract() : input.extract(null)).position());
    }
  }
}
