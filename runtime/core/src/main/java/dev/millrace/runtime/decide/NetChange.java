package dev.millrace.runtime.decide;

import dev.millrace.api.spi.DataFile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The sum of some commits. A file that came and went, as when an attempt was taken back, counts as
 * neither.
 */
final class NetChange {
  private final Map<String, DataFile> added = new LinkedHashMap<>();
  private final Set<String> removed = new HashSet<>();
  private boolean rewritten;

  void add(DataFile file) {
    if (!removed.remove(file.identity())) {
      rewritten |= added.put(file.identity(), file) != null;
    }
  }

  void remove(DataFile file) {
    if (added.remove(file.identity()) == null && file.rows() != 0) {
      removed.add(file.identity());
    }
  }

  boolean losesRows() {
    return rewritten || !removed.isEmpty();
  }

  List<DataFile> added() {
    return added.values().stream().filter(file -> file.rows() != 0).toList();
  }
}
