package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;

/** The ways in which batches fail to add up to the whole, the most telling first. */
enum BatchFault {
  AGGREGATE(
      "an aggregate over added rows sees one batch at a time",
      "For a running total, take an OutputHandle and combine the batch with previous()"),
  DISTINCT(
      "distinct over added rows does not see earlier batches",
      "For new distinct rows, take an OutputHandle and leave out previous(), or use mode MERGE"),
  WINDOW(
      "a window or dropDuplicates over added rows sees one batch at a time",
      "For the latest row of each key, use mode MERGE with those keys and orderBy"),
  LIMIT(
      "a limit over added rows applies to each batch",
      "Store all rows, and limit them in another transform"),
  TWO_ADDED(
      "a join of two added inputs misses rows that arrive in different runs",
      "Read the side that is looked up with snapshot = true, in a LEFT join"),
  UNMATCHED(
      "a join drops added rows that have no match, and they are lost if the match arrives later",
      "Keep them with a LEFT join, and filter in another transform"),
  SNAPSHOT_KEPT(
      "a join keeps rows of a snapshot input by what one batch holds",
      "Put the added input on the side that is kept"),
  UNION(
      "a union with rows that are not added appends those in every run",
      "Read them as an input without snapshot = true"),
  NO_ADDED_ROWS(
      "it reads no added rows, so each run appends all its rows again",
      "Set mode = WriteMode.OVERWRITE"),
  EARLIER_ROWS(
      "it appends the rows of previous() to themselves", "Write them with WriteMode.OVERWRITE"),
  OVERWRITE(
      "it is overwritten from added rows, so it would keep only the last batch",
      "Use the default mode, which appends, or take an OutputHandle and combine the batch with previous()"),
  PARTITIONS(
      "it replaces partitions with added rows, which would wipe their earlier rows",
      "Append or merge, or declare wholePartitions = true if each batch holds whole partitions");

  private final String cause;
  private final String remedy;

  BatchFault(String cause, String remedy) {
    this.cause = cause;
    this.remedy = remedy;
  }

  String message(DatasetName dataset) {
    return """
        '%s' would differ from a rebuild: %s.
        Drop @Incremental, or write @Incremental(perBatch = true) if one result for each batch is what you mean.
        %s."""
        .formatted(dataset, cause, remedy);
  }
}
