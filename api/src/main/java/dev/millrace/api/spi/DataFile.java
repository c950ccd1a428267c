package dev.millrace.api.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file of a Delta table, as its log has it.
 *
 * @param path URL-encoded, and relative to the table's folder unless absolute
 * @param partitionValues by physical column name
 * @param rows the rows that a reader gets, or -1 when the log does not say
 * @param stats the log's statistics, as JSON
 * @param deletionVector the log's descriptor, as JSON
 */
public record DataFile(
    String path,
    long size,
    long modified,
    Map<String, @Nullable String> partitionValues,
    long rows,
    @Nullable String stats,
    @Nullable String deletionVector) {
  /** The rows in these files, or null when the log does not say. */
  public static @Nullable Long rowsIn(List<DataFile> files) {
    return files.stream().anyMatch(file -> file.rows() < 0)
        ? null
        : files.stream().mapToLong(DataFile::rows).sum();
  }

  /** Equal for two entries exactly when they stand for the same rows. */
  public String identity() {
    return deletionVector == null ? path : path + " " + deletionVector;
  }
}
