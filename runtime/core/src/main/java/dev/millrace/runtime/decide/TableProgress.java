package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.maintain.InputChange;
import dev.millrace.runtime.maintain.MustRebuild;
import dev.millrace.runtime.store.DataFiles;
import dev.millrace.runtime.store.FileDigest;
import dev.millrace.runtime.store.InputPosition;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as seen from one of its earlier versions.
 *
 * @param files those that hold the added rows
 * @param removedFiles those that they replace, whose rows they may hold too
 * @param tellsNewRows false when the log or the files that would tell them are gone
 */
record TableProgress(
    TableInput input,
    InputPosition.@Nullable Table seen,
    Change change,
    Supplier<List<DataFile>> files,
    List<DataFile> removedFiles,
    boolean tellsNewRows)
    implements PinnedInput.Progress {
  /** Operations whose new files also hold rows of the files that they replace. */
  private static final Set<String> REWRITING = Set.of("MERGE", "UPDATE", "DELETE", "RESTORE");

  TableProgress(
      TableInput input,
      InputPosition.@Nullable Table seen,
      Change change,
      Supplier<List<DataFile>> files) {
    this(input, seen, change, files, List.of(), true);
  }

  @Override
  public boolean overlaps() {
    TableVersion table = input.table();
    if (seen == null
        || seen.files().equals(FileDigest.EMPTY)
        || (input.isDerived() && change.kind() != Change.Kind.NONE)) {
      return false;
    }
    if (change.kind() != Change.Kind.REPLACED) {
      return true;
    }
    boolean isSame = seen.id().equals(table.id());
    return (isSame || input.fork().get().isPresent())
        && table.history().stream()
            .filter(commit -> commit.version() > (isSame ? seen.version() : 0))
            .noneMatch(this::replacesAll);
  }

  private boolean replacesAll(TableCommit commit) {
    return !commit.removed().isEmpty()
        && (commit.added().isEmpty() || !REWRITING.contains(commit.operation()))
        && input
            .table()
            .at(commit.version())
            .filter(then -> DataFiles.minus(then.files(), commit.added()).isEmpty())
            .isPresent();
  }

  @Override
  public Source added() {
    return read(files.get());
  }

  /**
   * A table that was overwritten may have other columns, so its old files are read as they were.
   */
  @Override
  public Optional<Source> removed() {
    return seen == null || removedFiles.isEmpty()
        ? Optional.empty()
        : Optional.of(earlier().orElse(input.table()).read(input.alias(), removedFiles, null));
  }

  /**
   * Whether rows went, and {@link #added} and {@link #removed} are all that has happened to them.
   */
  boolean tellsChanges() {
    TableVersion table = input.table();
    Map<String, String> ids = seen == null ? null : seen.columns();
    return seen != null
        && tellsNewRows
        && !removedFiles.isEmpty()
        && table.schema().fields().containsAll(seen.schema().fields())
        && (ids == null || table.columnIds().entrySet().containsAll(ids.entrySet()));
  }

  private Optional<TableVersion> earlier() {
    return Optional.ofNullable(seen)
        .flatMap(
            then -> input.table().at(then.version()).filter(table -> table.id().equals(then.id())));
  }

  @Override
  public Source previous() {
    return read(
        previousFiles().orElseGet(() -> DataFiles.minus(input.table().files(), files.get())));
  }

  @Override
  public Source current() {
    return input.all();
  }

  /** A file that no commit in the log added, such as a compaction's, has the oldest rows. */
  @Override
  public List<Source> batches(boolean resumed) {
    Map<String, Long> versions = new HashMap<>();
    TableVersion table = input.table();
    Optional<List<TableCommit>> recent =
        resumed && seen != null && seen.id().equals(table.id())
            ? table.commitsAfter(seen.version())
            : Optional.empty();
    for (TableCommit commit : recent.orElseGet(table::history)) {
      commit.added().forEach(file -> versions.putIfAbsent(file.identity(), commit.version()));
    }
    return (resumed ? files.get() : table.files())
        .stream()
            .collect(
                Collectors.groupingBy(
                    file -> versions.getOrDefault(file.identity(), -1L),
                    TreeMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .map(this::read)
            .toList();
  }

  @Override
  public Optional<String> previousIsLost() {
    return seen == null || previousFiles().isPresent()
        ? Optional.empty()
        : Optional.of(
            input.alias() + " can no longer be read as it was at version " + seen.version());
  }

  @Override
  public InputChange rowChange() {
    TableVersion table = input.table();
    if (seen == null
        || !seen.schema().equals(table.schema())
        || !table.columnIds().equals(seen.columns())) {
      throw new MustRebuild(input.alias() + " has other columns");
    }
    if (change.kind() == Change.Kind.GAINED && previousIsLost().isEmpty()) {
      return new InputChange(previous(), added(), null);
    }
    TableVersion then =
        earlier()
            .filter(earlier -> FileDigest.of(earlier.files()).equals(seen.files()))
            .filter(
                earlier ->
                    DataFiles.minus(earlier.files(), table.files()).stream()
                        .allMatch(table::isReadable))
            .orElseThrow(
                () ->
                    new MustRebuild(
                        input.alias()
                            + " can no longer be read as it was at version "
                            + seen.version()));
    // A table that was overwritten may be partitioned otherwise, so old files are read as they
    // were.
    return new InputChange(
        then.read(input.alias()),
        read(DataFiles.minus(table.files(), then.files())),
        then.read(input.alias(), DataFiles.minus(then.files(), table.files()), null));
  }

  @Override
  public InputPosition position(boolean resumed) {
    return input.position();
  }

  private Source read(List<DataFile> some) {
    return input.table().read(input.alias(), some, null);
  }

  private Optional<List<DataFile>> previousFiles() {
    TableVersion table = input.table();
    if (seen == null
        || (removedFiles.isEmpty() && DataFiles.minus(files.get(), table.files()).isEmpty())) {
      return Optional.of(DataFiles.minus(table.files(), files.get()));
    }
    if (tellsNewRows
        && earlier().isEmpty()
        && DataFiles.minus(files.get(), table.files()).isEmpty()) {
      // As on a branch, whose own log does not have the version that was read.
      return Optional.of(
          Stream.concat(DataFiles.minus(table.files(), files.get()).stream(), removedFiles.stream())
              .toList());
    }
    // Old rows and new ones now share files.
    return earlier()
        .map(TableVersion::files)
        .filter(earlier -> earlier.stream().allMatch(table::isReadable));
  }
}
