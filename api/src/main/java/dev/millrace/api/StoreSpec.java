package dev.millrace.api;

import java.util.List;
import java.util.Optional;

/**
 * Where and how an output is stored.
 *
 * @param wholePartitions the author's promise that each batch holds all rows of the partitions in
 *     it
 */
public record StoreSpec(
    DatasetName dataset,
    WriteMode mode,
    List<String> partitionBy,
    KeySpec keys,
    boolean wholePartitions) {
  public StoreSpec {
    partitionBy = List.copyOf(partitionBy);
  }

  public static StoreSpec of(DatasetName dataset, WriteMode mode) {
    return new StoreSpec(dataset, mode, List.of(), KeySpec.NONE, false);
  }

  /**
   * The dataset that remembers the ordered changes which left no row, such as deletions, so that a
   * late change cannot undo them.
   */
  public Optional<DatasetName> changeLog() {
    boolean needed =
        keys.orderBy() != null
            && (mode == WriteMode.HISTORY
                || (mode == WriteMode.MERGE && keys.deleteWhen() != null));
    return needed ? Optional.of(changeLogOf(dataset)) : Optional.empty();
  }

  /** The alias that a dataset's change log has, if it has one. */
  public static DatasetName changeLogOf(DatasetName dataset) {
    return new DatasetName(dataset.alias() + "__changes");
  }
}
