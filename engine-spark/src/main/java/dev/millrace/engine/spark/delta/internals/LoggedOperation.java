package dev.millrace.engine.spark.delta.internals;

import dev.millrace.api.spi.TableChange;
import java.util.Map;
import org.apache.spark.sql.delta.DeltaOperations;
import scala.Option;

/** A change under the name that Delta's own command for it has in a table's history. */
final class LoggedOperation extends DeltaOperations.Operation {
  private final TableChange.Operation operation;

  LoggedOperation(TableChange.Operation operation) {
    super(
        switch (operation) {
          case APPEND, OVERWRITE -> "WRITE";
          case MERGE, DELETE, RESTORE -> operation.name();
          case REWRITE -> "REORG";
        });
    this.operation = operation;
  }

  @Override
  public scala.collection.immutable.Map<String, Object> parameters() {
    return ScalaCollections.map(
        switch (operation) {
          case APPEND -> Map.<String, Object>of("mode", "Append");
          case OVERWRITE -> Map.<String, Object>of("mode", "Overwrite");
          case MERGE, DELETE, RESTORE, REWRITE -> Map.<String, Object>of();
        });
  }

  @Override
  public boolean changesData() {
    return operation != TableChange.Operation.REWRITE;
  }

  /** A file with a deletion vector comes back with the statistics that it had. */
  @Override
  public boolean checkAddFileWithDeletionVectorStatsAreNotTightBounds() {
    return false;
  }

  @Override
  public Option<Object> isInPlaceFileMetadataUpdate() {
    return Option.apply(false);
  }

  @Override
  public boolean canChangePartitionColumns() {
    return true;
  }
}
