package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.table.TableCommit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The sum of some commits. A file that came and went, as when batches were taken back, counts as
 * neither.
 */
final class NetChange {
  private final Map<String, DataFile> added = new LinkedHashMap<>();
  private final Map<String, DataFile> removed = new LinkedHashMap<>();
  private boolean rewritten;

  /** {@code locate} gives a file's path in the table that is read. */
  void add(TableCommit commit, UnaryOperator<DataFile> locate) {
    for (DataFile file : commit.removed().stream().map(locate).toList()) {
      if (added.remove(file.identity()) == null && file.rows() != 0) {
        removed.put(file.identity(), file);
      }
    }
    for (DataFile file : commit.added().stream().map(locate).toList()) {
      if (removed.remove(file.identity()) == null) {
        rewritten |= added.put(file.identity(), file) != null;
      }
    }
  }

  boolean losesRows() {
    return rewritten || !removed.isEmpty();
  }

  List<DataFile> added() {
    return added.values().stream().filter(file -> file.rows() != 0).toList();
  }

  List<DataFile> removed() {
    return List.copyOf(removed.values());
  }
}
