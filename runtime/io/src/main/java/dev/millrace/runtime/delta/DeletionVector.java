package dev.millrace.runtime.delta;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.parquet.DeletedRows;
import dev.millrace.runtime.storage.HadoopAccess;
import dev.millrace.runtime.storage.Location;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorStoredBitmap;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * The log's description of a file's deleted rows.
 *
 * @param offset -1 when there is none
 */
record DeletionVector(
    String storageType, String pathOrInlineDv, int offset, int sizeInBytes, long cardinality)
    implements Serializable {
  static DeletionVector of(LogJson descriptor) {
    return new DeletionVector(
        descriptor.get("storageType").text(),
        descriptor.get("pathOrInlineDv").text(),
        (int) descriptor.get("offset").number(-1),
        (int) descriptor.get("sizeInBytes").number(0),
        descriptor.get("cardinality").number(0));
  }

  /** Neither Base85 nor a URL has a character that JSON would escape. */
  String toJson() {
    return "{\"storageType\":\""
        + storageType
        + "\",\"pathOrInlineDv\":\""
        + pathOrInlineDv
        + "\""
        + (offset < 0 ? "" : ",\"offset\":" + offset)
        + ",\"sizeInBytes\":"
        + sizeInBytes
        + ",\"cardinality\":"
        + cardinality
        + "}";
  }

  DeletedRows in(Location table) {
    return new Stored(table, this);
  }

  private record Stored(Location table, DeletionVector vector) implements DeletedRows {
    @Override
    public LongPredicate load() {
      DeletionVectorDescriptor descriptor =
          new DeletionVectorDescriptor(
              vector.storageType,
              vector.pathOrInlineDv,
              Optional.of(vector.offset).filter(offset -> offset >= 0),
              vector.sizeInBytes,
              vector.cardinality);
      try {
        return new DeletionVectorStoredBitmap(
                    descriptor, Optional.of(HadoopAccess.path(table).toString()))
                .load(DefaultEngine.create(Snapshot.configuration(table)).getFileSystemClient())
            ::contains;
      } catch (IOException | RuntimeException e) {
        throw new MillraceException(
            "Cannot read a deletion vector of Delta table " + table + ": " + e, e);
      }
    }
  }
}
