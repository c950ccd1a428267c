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
   * The dataset that remembers when each key was deleted, so that a late change cannot bring its
   * row back.
   */
  public Optional<DatasetName> deletions() {
    return mode == WriteMode.MERGE && keys.orderBy() != null && keys.deleteWhen() != null
        ? Optional.of(new DatasetName(dataset.alias() + "__deleted"))
        : Optional.empty();
  }
}
