package dev.millrace.engine.spark.delta.internals;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.spi.DataFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.DeletionVectorDescriptor;
import org.apache.spark.sql.delta.util.JsonUtils;
import scala.Option;

/** Files as Delta's actions, and back. */
final class FileActions {
  private FileActions() {}

  /** A file that has just been written. */
  static DataFile describe(AddFile file) {
    return new DataFile(
        file.path(),
        file.size(),
        file.modificationTime(),
        new HashMap<>(asJava(file.partitionValues())),
        (Long) file.numLogicalRecords().get(),
        file.stats(),
        null);
  }

  static AddFile add(DataFile file, boolean changesData) {
    try {
      DeletionVectorDescriptor deleted =
          file.deletionVector() == null
              ? null
              : JsonUtils.mapper().readValue(file.deletionVector(), DeletionVectorDescriptor.class);
      return new AddFile(
          file.path(),
          ScalaCollections.map(file.partitionValues()),
          file.size(),
          file.modified(),
          changesData,
          file.stats(),
          null,
          deleted,
          Option.empty(),
          Option.empty(),
          Option.empty(),
          Option.empty(),
          Option.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
