package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table at one version. What it gained is read from its log. */
record TableInput(
    String alias, TableVersion table, Supplier<FileDigest> digest, Supplier<Optional<Fork>> fork)
    implements PinnedInput {
  @Override
  public Source all() {
    return table.read(alias);
  }

  @Override
  public InputPosition position(@Nullable InputPosition known) {
    return new InputPosition.Table(
        table.id(), table.version(), digest.get(), table.schema(), BuildRecord.nameIn(table));
  }

  @Override
  public Progress since(@Nullable InputPosition position) {
    if (!(position instanceof InputPosition.Table seen)) {
      return new Replaced(
          Change.replacing(
              position, alias + (position == null ? " is a new input" : " is now a table")));
    }
    NetChange net = new NetChange();
    Optional<String> obstacle =
        seen.id().equals(table.id()) ? follow(seen, net) : followFromMain(seen, net);
    if (obstacle.isPresent()) {
      return replaced(obstacle.get());
    }
    if (net.losesRows()) {
      return replaced("had rows changed or deleted after version " + seen.version());
    }
    if (!table.schema().fields().containsAll(seen.schema().fields())) {
      return replaced("had a column renamed, dropped or retyped");
    }
    if (!net.added().stream().allMatch(table::isReadable)) {
      return replaced("was vacuumed past version " + seen.version() + ", which was read last");
    }
    return new Gained(this, seen, net.added());
  }

  private Optional<String> follow(InputPosition.Table seen, NetChange net) {
    if (table.version() < seen.version() || hasDiverged(seen)) {
      return Optional.of("is another copy of the table that was read at version " + seen.version());
    }
    return replay(table, seen.version(), table.version(), UnaryOperator.identity(), net)
        .filter(gap -> !bridge(seen, net));
  }

  private boolean hasDiverged(InputPosition.Table seen) {
    Optional<TableVersion> then =
        table.version() == seen.version()
            ? Optional.of(table)
            : seen.build() == null ? Optional.empty() : table.at(seen.version());
    return then.filter(version -> !Objects.equals(seen.build(), BuildRecord.nameIn(version)))
        .isPresent();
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
      commit.removed().forEach(net::remove);
      commit.added().forEach(net::add);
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
        .forEach(
            commit -> {
              commit.removed().stream().map(locate).forEach(net::remove);
              commit.added().stream().map(locate).forEach(net::add);
            });
    return commits.isPresent()
        ? Optional.empty()
        : Optional.of(
            "has a log that no longer reaches version " + after + ", which was read last");
  }

  private Progress replaced(String what) {
    return new Replaced(Change.of(Change.Kind.REPLACED, alias + " " + what));
  }

  private record Gained(TableInput input, InputPosition.Table seen, List<DataFile> files)
      implements Progress {
    @Override
    public Change change() {
      if (files.isEmpty()) {
        return input.table.schema().equals(seen.schema())
            ? Change.NONE
            : Change.of(Change.Kind.GAINED, input.alias + " has other columns");
      }
      boolean counted = files.stream().allMatch(file -> file.rows() >= 0);
      String amount =
          counted
              ? Change.count(files.stream().mapToLong(DataFile::rows).sum(), "row")
              : Change.count(files.size(), "file");
      return Change.of(Change.Kind.GAINED, input.alias + " gained " + amount);
    }

    @Override
    public Source added() {
      return input.table.read(input.alias, files, null);
    }

    @Override
    public Source previous() {
      return input.table.read(input.alias, previousFiles().orElseThrow(), null);
    }

    @Override
    public Source current() {
      return input.all();
    }

    @Override
    public Optional<String> previousIsLost() {
      return previousFiles().isPresent()
          ? Optional.empty()
          : Optional.of(
              input.alias + " can no longer be read as it was at version " + seen.version());
    }

    @Override
    public InputPosition position() {
      return input.position(seen);
    }

    private Optional<List<DataFile>> previousFiles() {
      TableVersion table = input.table;
      Set<String> added = files.stream().map(DataFile::identity).collect(Collectors.toSet());
      List<DataFile> others =
          table.files().stream().filter(file -> !added.contains(file.identity())).toList();
      if (others.size() + added.size() == table.files().size()) {
        return Optional.of(others);
      }
      // Compaction has mixed old rows with new ones.
      return table
          .at(seen.version())
          .filter(earlier -> earlier.id().equals(seen.id()))
          .map(TableVersion::files)
          .filter(earlier -> earlier.stream().allMatch(table::isReadable));
    }
  }
}
