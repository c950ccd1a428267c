package dev.millrace.runtime.table;

import dev.millrace.api.spi.DataFile;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One commit of a table. Files that only moved rows, as in a compaction, are in neither list.
 *
 * @param operation as the log names it, such as {@code WRITE} or {@code OPTIMIZE}
 * @param properties the table's properties, when this commit set them
 */
public record TableCommit(
    long version,
    Instant time,
    String operation,
    List<DataFile> added,
    List<DataFile> removed,
    @Nullable Map<String, String> properties) {
  public boolean changesData() {
    return !added.isEmpty() || !removed.isEmpty();
  }
}
