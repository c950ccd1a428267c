package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@link DataFile}s that are equal whichever way the log was read. */
final class DataFiles {
  private DataFiles() {}

  /** From an add or a remove action. */
  static DataFile of(LogJson action) {
    LogJson vector = action.get("deletionVector");
    return of(
        action.get("path").text(),
        action.get("size").number(0),
        action.get("modificationTime").number(0),
        action.get("partitionValues").textsByName(),
        action.get("stats").textOrNull(),
        vector.isPresent() ? DeletionVector.of(vector) : null);
  }

  static DataFile of(
      String path,
      long size,
      long modified,
      Map<String, ? extends @Nullable String> partitionValues,
      @Nullable String stats,
      @Nullable DeletionVector deleted) {
    long written = FileStatistics.parse(stats).get("numRecords").number(-1);
    return new DataFile(
        path,
        size,
        modified,
        Collections.<String, @Nullable String>unmodifiableMap(partitionValues),
        written < 0 || deleted == null ? written : written - deleted.cardinality(),
        stats,
        deleted == null ? null : deleted.toJson());
  }
}
