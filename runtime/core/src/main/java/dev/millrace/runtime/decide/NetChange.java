package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.table.TableCommit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The sum of some commits. A file that came and went, as when batches were taken back, counts as
 * neither.
 */
final class NetChange {
  private final Map<String, DataFile> added = new LinkedHashMap<>();
  private final Set<String> appended = new HashSet<>();
  private final Set<String> removed = new HashSet<>();
  private boolean rewritten;

  /** {@code locate} gives a file's path in the table that is read. */
  void add(TableCommit commit, UnaryOperator<DataFile> locate) {
    for (DataFile file : commit.removed().stream().map(locate).toList()) {
      if (added.remove(file.identity()) == null && file.rows() != 0) {
        removed.add(file.identity());
      }
    }
    for (DataFile file : commit.added().stream().map(locate).toList()) {
      if (!removed.remove(file.identity())) {
        rewritten |= added.put(file.identity(), file) != null;
      }
      if (commit.removed().isEmpty()) {
        appended.add(file.identity());
      }
    }
  }

  boolean losesRows() {
    return rewritten || !removed.isEmpty();
  }

  List<DataFile> added() {
    return added.values().stream().filter(file -> file.rows() != 0).toList();
  }

  /** Those of {@link #added} whose commits took nothing away, and so hold no earlier row. */
  List<DataFile> appended() {
    return added().stream().filter(file -> appended.contains(file.identity())).toList();
  }
}
