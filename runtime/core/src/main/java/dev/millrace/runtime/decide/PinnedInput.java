package dev.millrace.runtime.decide;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.source.OpenSource;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.table.TableVersion;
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
          Optional::empty);
    }
    return source instanceof OpenSource.FileSet files
        ? new FileInput(alias, files)
        : new UnversionedInput(alias + " is read afresh in each run", source::all);
  }

  /** A dataset, which on a branch may go on from one of the main warehouse. */
  static PinnedInput of(DatasetState dataset, TableVersion version, Supplier<Optional<Fork>> fork) {
    return new TableInput(dataset.name().alias(), version, () -> dataset.digest(version), fork);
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

  /** Whether reading it twice is sure to give the same rows. */
  default boolean hasVersions() {
    return true;
  }

  /**
   * Where a build that reads all of it stands afterwards. Content that {@code known} vouches for is
   * not hashed again.
   */
  InputPosition position(@Nullable InputPosition known);

  Progress since(@Nullable InputPosition seen);

  /**
   * An input as an incremental run sees it. Only {@link #change} may be asked when the input was
   * replaced.
   */
  interface Progress {
    Change change();

    Source added();

    Source previous();

    Source current();

    /** Why {@link #previous} cannot be read, if it cannot. */
    default Optional<String> previousIsLost() {
      return Optional.empty();
    }

    /** Where the incremental run stands afterwards. */
    InputPosition position();
  }
}
