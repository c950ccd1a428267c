package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.store.DataFiles;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table at one version. What it gained is read from its log.
 *
 * @param isDerived whether each build counts as replacing all rows, even one that spared some files
 */
record TableInput(
    String alias,
    TableVersion table,
    Supplier<FileDigest> digest,
    Supplier<Optional<Fork>> fork,
    boolean isDerived)
    implements PinnedInput {

  @Override
  public Source all() {
    return table.read(alias);
  }

  @Override
  public long bytes() {
    return table.files().stream().mapToLong(DataFile::size).sum();
  }

  @Override
  public Progress since(@Nullable InputPosition position, Reader reader) {
    if (!(position instanceof InputPosition.Table seen)) {
      Change change =
          position == null
              ? Change.of(Change.Kind.UNREAD, alias + " is a new input")
              : replaced("is now a table");
      return new TableProgress(this, null, change, Once.of(table::files));
    }
    NetChange net = new NetChange();
    Optional<String> gap =
        seen.id().equals(table.id()) ? follow(seen, net) : followFromMain(seen, net);
    Optional<String> problem = gap.or(() -> problem(seen, net));
    if (problem.isEmpty()) {
      return new TableProgress(this, seen, gained(seen, net.added()), net::added);
    }
    Change change = replaced(problem.get());
    boolean isLogged = gap.isEmpty() && net.added().stream().allMatch(table::isReadable);
    boolean isNew = gap.isPresent() && !seen.id().equals(table.id()) && fork.get().isEmpty();
    boolean tellsNewRows = isLogged && net.removed().stream().allMatch(table::isReadable);
    if (isNew || (reader.merges() && !tellsNewRows)) {
      return new TableProgress(this, seen, change, Once.of(table::files));
    }
    return new TableProgress(this, seen, change, net::added, net.removed(), tellsNewRows);
  }

  InputPosition position() {
    return new InputPosition.Table(
        table.id(),
        table.version(),
        committed(table.version()),
        digest.get(),
        table.schema(),
        table.columnIds());
  }

  private Change gained(InputPosition.Table seen, List<DataFile> files) {
    if (files.isEmpty()) {
      return table.schema().equals(seen.schema())
          ? Change.NONE
          : Change.of(Change.Kind.GAINED, alias + " has other columns");
    }
    Long rows = DataFile.rowsIn(files);
    return Change.of(
        Change.Kind.GAINED,
        alias
            + " gained "
            + (rows == null ? Change.count(files.size(), "file") : Change.count(rows, "row")));
  }

  private Change replaced(String what) {
    return Change.of(Change.Kind.REPLACED, alias + " " + what);
  }

  private Optional<String> problem(InputPosition.Table seen, NetChange net) {
    if (net.losesRows()) {
      return Optional.of("had rows changed or deleted after version " + seen.version());
    }
    Map<String, String> ids = seen.columns();
    for (String column : seen.schema().names()) {
      if (!table.schema().names().contains(column)
          || (ids != null && !Objects.equals(ids.get(column), table.columnIds().get(column)))) {
        return Optional.of("had its column '" + column + "' renamed or dropped");
      }
    }
    if (!table.schema().fields().containsAll(seen.schema().fields())
        && !DataFiles.minus(net.added(), table.files()).isEmpty()) {
      return Optional.of("was rewritten with other types before its new rows were read");
    }
    return net.added().stream().allMatch(table::isReadable)
        ? Optional.empty()
        : Optional.of("was vacuumed past version " + seen.version() + ", which was read last");
  }

  private Optional<String> follow(InputPosition.Table seen, NetChange net) {
    if (table.version() < seen.version() || hasDiverged(seen)) {
      return Optional.of("is another copy of the table that was read at version " + seen.version());
    }
    return replay(table, seen.version(), table.version(), UnaryOperator.identity(), net)
        .filter(gap -> !bridge(seen, net));
  }

  /** Comparing the times spares working out the files. */
  private boolean hasDiverged(InputPosition.Table seen) {
    return (seen.committed() < 0 || seen.committed() != committed(seen.version()))
        && table
            .at(seen.version())
            .map(
                then ->
                    then.version() == table.version() ? digest.get() : FileDigest.of(then.files()))
            .filter(files -> !files.equals(seen.files()))
            .isPresent();
  }

  private long committed(long version) {
    return table.timeOf(version).map(Instant::toEpochMilli).orElse(-1L);
  }

  /**
   * Whether the commits that the log has lost changed no file, as in a table that seldom gains
   * rows. If so, those that it still has are all there is to know.
   */
  private boolean bridge(InputPosition.Table seen, NetChange net) {
    if (digest.get().equals(seen.files())) {
      return true;
    }
    FileDigest before = digest.get();
    for (TableCommit commit : table.history()) {
      before = before.toggle(commit.added()).toggle(commit.removed());
      net.add(commit, UnaryOperator.identity());
    }
    return before.equals(seen.files());
  }

  /**
   * On a branch, goes on from a position in the main warehouse's table: up to the fork there, and
   * from the fork here.
   */
  private Optional<String> followFromMain(InputPosition.Table seen, NetChange net) {
    Fork origin = fork.get().filter(found -> found.main().id().equals(seen.id())).orElse(null);
    if (origin == null) {
      return Optional.of("is a new table");
    }
    if (seen.version() > origin.version()) {
      return Optional.of("was branched before version " + seen.version() + ", which was read last");
    }
    return replay(origin.main(), seen.version(), origin.version(), origin::inBranch, net)
        .or(() -> replay(table, 0, table.version(), UnaryOperator.identity(), net));
  }

  private static Optional<String> replay(
      TableVersion log, long after, long upTo, UnaryOperator<DataFile> locate, NetChange net) {
    if (after == upTo) {
      return Optional.empty();
    }
    Optional<List<TableCommit>> commits = log.commitsAfter(after);
    commits.orElse(List.of()).stream()
        .filter(commit -> commit.version() <= upTo)
        .forEach(commit -> net.add(commit, locate));
    return commits.isPresent()
        ? Optional.empty()
        : Optional.of(
            "has a log that no longer reaches version " + after + ", which was read last");
  }
}
