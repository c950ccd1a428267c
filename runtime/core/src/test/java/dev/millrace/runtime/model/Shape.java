package dev.millrace.runtime.model;

/** The ways in which the transform under test reads and writes. */
enum Shape {
  DERIVED(Reads.ALL),
  APPEND(Reads.ADDED),
  TWO_OUTPUTS(Reads.ADDED),
  /** Appends, and overwrites a second output from its previous rows and from state. */
  RUNNING_TOTAL(Reads.ADDED),
  MERGE(Reads.ADDED),
  HISTORY(Reads.ADDED),
  PARTITIONS(Reads.ADDED),
  /** Emits its input in batches. */
  BATCHES(Reads.ADDED),
  /** A MERGE that is not incremental. */
  MERGE_ALL(Reads.ALL),
  /** An APPEND that is not incremental. */
  PLAIN_APPEND(Reads.ALL),
  /** Incremental, with a snapshot as its only input. */
  SNAPSHOTS(Reads.ALL),
  /** Returns the next pages, and keeps its cursor in state. */
  CURSOR(Reads.NOTHING),
  /** Emits each page with its cursor. */
  RESUMING_PAGES(Reads.NOTHING),
  /** Emits pages, and moves its cursor only at the end. */
  PAGES(Reads.NOTHING);

  enum Reads {
    ADDED,
    ALL,
    NOTHING
  }

  /** How many pages a run fetches, and how many batches it emits. */
  static final int BATCHES_PER_RUN = 3;

  final Reads reads;

  Shape(Reads reads) {
    this.reads = reads;
  }

  boolean isIncremental() {
    return this != DERIVED && this != MERGE_ALL && this != PLAIN_APPEND;
  }

  boolean hasKeys() {
    return this == MERGE || this == MERGE_ALL || this == HISTORY;
  }

  boolean isKeyed() {
    return hasKeys() || this == PARTITIONS;
  }

  boolean hasSecondOutput() {
    return this == TWO_OUTPUTS || this == RUNNING_TOTAL;
  }

  boolean emits() {
    return this == BATCHES || this == RESUMING_PAGES || this == PAGES;
  }
}
