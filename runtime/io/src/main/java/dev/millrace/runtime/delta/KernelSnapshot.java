package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A version as Delta Kernel reads it. Kernel gives the table's id and statistics only through its
 * internal classes.
 */
final class KernelSnapshot implements Snapshot {
  private final Engine engine;
  private final SnapshotImpl snapshot;

  KernelSnapshot(Location table, long version) {
    this.engine = DefaultEngine.create(Snapshot.configuration(table));
    this.snapshot =
        (SnapshotImpl)
            TableManager.loadSnapshot(HadoopAccess.path(table).toString())
                .atVersion(version)
                .build(engine);
  }

  @Override
  public TableMetadata metadata() {
    Metadata metadata = snapshot.getMetadata();
    return new TableMetadata(
        metadata.getId(),
        metadata.getDescription().orElse(""),
        metadata.getSchemaString(),
        snapshot.getPartitionColumnNames(),
        metadata.getConfiguration());
  }

  @Override
  public Protocol protocol() {
    return new Protocol(
        snapshot.getProtocol().getMinReaderVersion(),
        List.copyOf(snapshot.getProtocol().getReaderFeatures()));
  }

  @Override
  public List<DataFile> files() {
    List<DataFile> files = new ArrayList<>();
    ScanImpl scan = (ScanImpl) snapshot.getScanBuilder().build();
    try (CloseableIterator<FilteredColumnarBatch> batches =
        scan.getScanFiles(engine, /* includeStats= */ true)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> rows = batches.next().getRows()) {
          rows.forEachRemaining(
              row ->
                  files.add(
                      dataFile(
                          new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  private static DataFile dataFile(AddFile add) {
    DeletionVector deleted =
        add.getDeletionVector()
            .map(
                vector ->
                    new DeletionVector(
                        vector.getStorageType(),
                        vector.getPathOrInlineDv(),
                        vector.getOffset().orElse(-1),
                        vector.getSizeInBytes(),
                        vector.getCardinality()))
            .orElse(null);
    Map<String, String> partitionValues = VectorUtils.toJavaMap(add.getPartitionValues());
    return DataFiles.of(
        add.getPath(),
        add.getSize(),
        add.getModificationTime(),
        partitionValues,
        add.getStatsJson().orElse(null),
        deleted);
  }
}
