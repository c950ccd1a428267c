package dev.millrace.runtime.store;

import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A change whose table has gone on past the version that it expects, to {@code latest}. */
record Overtaken(TableChange change, TableVersion latest) {

  /** Whether the commit of this version is the change itself, as far as the log tells. */
  boolean isAt(long version) {
    return change.operation() == TableChange.Operation.REWRITE
        || commits().orElse(List.of()).stream()
            .filter(commit -> commit.version() == version)
            .allMatch(commit -> DataFiles.minus(change.add(), commit.added()).isEmpty());
  }

  /** Whether the commits that came between changed no rows. */
  boolean keptRowsUpTo(long version) {
    return version == change.expectedVersion()
        || commits()
            .filter(
                all ->
                    all.stream().noneMatch(each -> each.version() <= version && each.changesData()))
            .isPresent();
  }

  /** The same change after the other writer's, unless that would undo what they did. */
  Optional<TableChange> onTop() {
    TableVersion expected = latest.at(change.expectedVersion()).orElse(null);
    boolean sameLayout =
        expected != null
            && expected.schema().equals(latest.schema())
            && expected.columnIds().equals(latest.columnIds())
            && expected.partitionBy().equals(latest.partitionBy())
            && (change.layout() == null || expected.properties().equals(latest.properties()));
    if (expected == null || !sameLayout) {
      return Optional.empty();
    }
    // Their files would not be readable under another schema.
    if (change.layout() == null && DataFiles.minus(change.remove(), latest.files()).isEmpty()) {
      return Optional.of(with(change.add(), change.remove()));
    }
    if (!keptRowsUpTo(latest.version())) {
      return Optional.empty();
    }
    List<DataFile> wanted = new ArrayList<>(DataFiles.minus(expected.files(), change.remove()));
    wanted.addAll(change.add());
    return Optional.of(
            with(DataFiles.minus(wanted, latest.files()), DataFiles.minus(latest.files(), wanted)))
        .filter(again -> again.add().stream().allMatch(latest::isReadable));
  }

  private TableChange with(List<DataFile> add, List<DataFile> remove) {
    return new TableChange(latest.version(), change.operation(), add, remove, change.layout());
  }

  private Optional<List<TableCommit>> commits() {
    return latest.commitsAfter(change.expectedVersion());
  }
}
