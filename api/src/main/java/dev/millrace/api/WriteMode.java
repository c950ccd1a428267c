package dev.millrace.api;

/** How an output's new rows meet the rows that the dataset has. */
public enum WriteMode {
  /** Appends in an incremental run, and overwrites otherwise. */
  AUTO,
  /** Replaces rows, schema and partitioning. */
  OVERWRITE,
  /** Adds rows. A snapshot run of an {@code @Incremental} transform replaces them. */
  APPEND,
  /** Keeps one row for each key: the latest. */
  MERGE,
  /** Keeps every version of each key's row, with the times from and until which it held. */
  HISTORY,
  /** Replaces the partitions that occur in the new rows, and keeps the others. */
  REPLACE_PARTITIONS;

  /**
   * Whether rows are matched by key or partition, so that only a full refresh clears the dataset.
   */
  public boolean isKeyed() {
    return this == MERGE || this == HISTORY || this == REPLACE_PARTITIONS;
  }
}
