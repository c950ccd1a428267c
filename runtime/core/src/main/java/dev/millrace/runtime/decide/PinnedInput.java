package dev.millrace.runtime.decide;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source or dataset, fixed at what it holds now. */
public interface PinnedInput {
  static PinnedInput of(String alias, OpenSource source) {
    if (source instanceof OpenSource.Table table) {
      return new TableInput(
          alias,
          table.version(),
          Once.of(() -> FileDigest.of(table.version().files())),
          Optional::empty,
          false);
    }
    if (source instanceof OpenSource.Cursor cursor) {
      return new CursorInput(alias, cursor.table(), null);
    }
    return source instanceof OpenSource.FileSet files
        ? new FileInput(alias, files)
        : UnversionedInput.of(alias, source::all);
  }

  /** A dataset, which on a branch may go on from one of the main warehouse. */
  static PinnedInput of(DatasetState dataset, TableVersion version, Supplier<Optional<Fork>> fork) {
    Build last = dataset.build();
    boolean isDerived =
        last != null && last.recipe().isKnown() && !last.accumulates() && dataset.isIntact();
    return new TableInput(
        dataset.name().alias(), version, () -> dataset.digest(version), fork, isDerived);
  }

  /**
   * Stands for a transform whose result may differ each time, as it has no input, keeps state or is
   * marked always.
   */
  static PinnedInput madeAfresh(String transform) {
    return new UnversionedInput(
        transform + " makes its result afresh in each run",
        () -> {
          throw new IllegalStateException("A result is read from its transform");
        });
  }

  Source all();

  /** The rows that {@link #all} leaves out, because they cannot be read. */
  default Source badRows() {
    return OpenSource.Reading.noBadRows("no rows");
  }

  /**
   * As it is for a transform that takes only what it gains. {@code merges} is as in {@link Reader}.
   */
  default PinnedInput resumable(boolean merges) {
    return this;
  }

  /** The size of its files, if it has any, which is known without reading one. */
  default long bytes() {
    return 0;
  }

  /** Whether reading it twice is sure to give the same rows. */
  default boolean hasVersions() {
    return true;
  }

  /** Compares it with how far a build had read it, which is null for not at all. */
  Progress since(@Nullable InputPosition seen, Reader reader);

  /**
   * What an input must know of the transform that reads it.
   *
   * @param merges whether rows that come again replace their stored selves
   * @param allowsRetention whether files are meant to expire
   */
  record Reader(boolean merges, boolean allowsRetention) {}

  /** An input as seen from an earlier position in it. */
  interface Progress {
    Change change();

    /** Whether some rows that were read are still there. */
    boolean overlaps();

    /** The new rows, and perhaps some of {@link #removed}. */
    Source added();

    /** Rows that were read, and whose files have since been replaced by those of {@link #added}. */
    default Optional<Source> removed() {
      return Optional.empty();
    }

    /** The rows that {@link #added} leaves out, because they cannot be read. */
    default Source addedBadRows() {
      return OpenSource.Reading.noBadRows("no rows");
    }

    /** The columns whose rows that were read would now be read otherwise. */
    default List<String> retyped() {
      return List.of();
    }

    Source previous();

    Source current();

    /** The added rows if {@code resumed}, and else all, in the pieces in which they came. */
    List<Source> batches(boolean resumed);

    /** Why {@link #previous} cannot be read, if it cannot. */
    default Optional<String> previousIsLost() {
      return Optional.empty();
    }

    /**
     * The rows that came and went, for an input that has changed.
     *
     * @throws MustRebuild if they cannot be told
     */
    default InputChange rowChange() {
      throw new MustRebuild("a query or a database has no history of its rows");
    }

    /** Where a build stands that has read the added rows if it {@code resumed}, and else all. */
    InputPosition position(boolean resumed);
  }
}
