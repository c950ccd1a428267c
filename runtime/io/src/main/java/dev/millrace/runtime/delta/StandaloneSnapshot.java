package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import io.delta.standalone.DeltaLog;
import io.delta.standalone.actions.Metadata;
import java.util.List;
import java.util.Objects;

/** A version as Delta Standalone reads it, which it can for tables at reader version 1. */
final class StandaloneSnapshot implements Snapshot {
  private final io.delta.standalone.Snapshot snapshot;

  StandaloneSnapshot(Location table, long version) {
    DeltaLog log = DeltaLog.forTable(Snapshot.configuration(table), HadoopAccess.path(table));
    this.snapshot =
        log.snapshot().getVersion() == version
            ? log.snapshot()
            : log.getSnapshotForVersionAsOf(version);
  }

  @Override
  public TableMetadata metadata() {
    Metadata metadata = snapshot.getMetadata();
    return new TableMetadata(
        metadata.getId(),
        Objects.toString(metadata.getDescription(), ""),
        metadata.getSchema() == null ? "" : metadata.getSchema().toJson(),
        metadata.getPartitionColumns(),
        metadata.getConfiguration());
  }

  @Override
  public Protocol protocol() {
    return new Protocol(1, List.of());
  }

  @Override
  public List<DataFile> files() {
    return snapshot.getAllFiles().stream()
        .map(
            add ->
                DataFiles.of(
                    add.getPath(),
                    add.getSize(),
                    add.getModificationTime(),
                    add.getPartitionValues(),
                    add.getStats(),
                    null))
        .toList();
  }
}
