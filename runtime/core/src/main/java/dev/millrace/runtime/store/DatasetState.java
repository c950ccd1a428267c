package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as a run finds it.
 *
 * @param table the latest version, with any batches of an open build
 * @param finished the last record whose rows readers get
 * @param open the latest record, when its build is open
 * @param inherited whether the table belongs to the warehouse under a branch or a preview, and so
 *     must not be written
 */
public record DatasetState(
    DatasetName name,
    @Nullable TableVersion table,
    @Nullable BuildRecord finished,
    @Nullable BuildRecord open,
    boolean inherited) {

  public static DatasetState absent(DatasetName name) {
    return new DatasetState(name, null, null, null, false);
  }

  public long version() {
    return table == null ? Materializer.NO_TABLE : table.version();
  }

  public @Nullable Build build() {
    return finished == null ? null : finished.build();
  }

  public @Nullable BuildRecord latestRecord() {
    return open == null ? finished : open;
  }

  /** The version that readers get. */
  public long readableVersion() {
    return open == null ? version() : open.base();
  }

  /** Whether readers get any version. */
  public boolean exists() {
    return readableVersion() != Materializer.NO_TABLE;
  }

  public Optional<TableVersion> readable() {
    if (table == null || !exists()) {
      return Optional.empty();
    }
    return Optional.of(
        table
            .at(readableVersion())
            .orElseThrow(
                () ->
                    new MillraceException(
                        "The last build of dataset '%s' did not finish, and the version before it is no longer in the log. Run its transform again."
                            .formatted(name))));
  }

  public boolean hasRows() {
    return readable()
        .filter(version -> version.files().stream().anyMatch(file -> file.rows() != 0))
        .isPresent();
  }

  /** Whether the rows are exactly those that builds put there. */
  public boolean isIntact() {
    return isUndisturbed()
        && (open == null
            || (finished == null ? !hasRows() : readable().stream().allMatch(finished::describes)));
  }

  /** Whether nobody else has changed the rows since the latest record. */
  public boolean isUndisturbed() {
    BuildRecord latest = latestRecord();
    return latest != null && (table == null || latest.describes(table));
  }

  /** The digest of a version's files, from its record where that spares reading the log. */
  public FileDigest digest(TableVersion version) {
    return Stream.of(open, finished)
        .filter(record -> record != null && record.version() == version.version())
        .findFirst()
        .map(BuildRecord::files)
        .orElseGet(() -> FileDigest.of(version.files()));
  }

  /**
   * The files that the table would have if the open build had never run, unless another writer has
   * mixed its own change with the batches or the log no longer tells.
   */
  public Optional<List<DataFile>> filesWithoutBatches() {
    BuildRecord batches = requireNonNull(open);
    TableVersion latest = requireNonNull(table);
    Optional<List<DataFile>> base =
        exists() ? latest.at(batches.base()).map(TableVersion::files) : Optional.of(List.of());
    Optional<List<DataFile>> built = latest.at(batches.version()).map(TableVersion::files);
    if (isUndisturbed() || base.isEmpty()) {
      return base;
    }
    return built
        .filter(files -> batches.intact() && DataFiles.minus(base.get(), files).isEmpty())
        .map(files -> DataFiles.minus(files, base.get()))
        .filter(added -> DataFiles.minus(added, latest.files()).isEmpty())
        .map(added -> DataFiles.minus(latest.files(), added));
  }

  /**
   * This dataset's part of a manifest.
   *
   * @param change null to leave the table as it is
   * @param intact whether the build answers for all the rows afterwards
   */
  public Manifest.Part part(
      @Nullable TableChange change,
      Build build,
      Role role,
      boolean intact,
      List<BuildRecord.Sibling> siblings) {
    FileDigest files = table == null ? FileDigest.EMPTY : digest(table);
    return new Manifest.Part(
        name,
        version(),
        latestRecord(),
        change == null ? new Manifest.Keep() : new Manifest.Change(change),
        new BuildRecord(
            build,
            role,
            table == null ? null : table.id(),
            change == null ? version() : version() + 1,
            change == null ? files : files.toggle(change.add()).toggle(change.remove()),
            intact,
            build.stage().isOpen() ? readableVersion() : Materializer.NO_TABLE,
            siblings));
  }

  /** A part that changes the table, or what is known of its build, outside a build. */
  public Manifest.Part amended(@Nullable TableChange change, UnaryOperator<Build> amend) {
    BuildRecord latest = latestRecord();
    return latest == null
        ? unrecorded(change == null ? new Manifest.Keep() : new Manifest.Change(change))
        : part(
            change, amend.apply(latest.build()), latest.role(), isUndisturbed(), latest.siblings());
  }

  /** A part that no build answers for. */
  public Manifest.Part unrecorded(Manifest.Action action) {
    return new Manifest.Part(name, version(), latestRecord(), action, null);
  }

  /** The change that leaves the table with these files, under the schema of an earlier version. */
  public @Nullable TableChange changeTo(List<DataFile> files, @Nullable String layout) {
    List<DataFile> present = requireNonNull(table).files();
    List<DataFile> add = DataFiles.minus(files, present);
    List<DataFile> remove = DataFiles.minus(present, files);
    return add.isEmpty() && remove.isEmpty() && layout == null
        ? null
        : new TableChange(version(), TableChange.Operation.RESTORE, add, remove, layout);
  }
}
