package dev.millrace.runtime.maintain;

import dev.millrace.api.MillraceException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells, without an engine, whether a small result has come out as it is stored. */
public final class EqualRows {
  private static final long MOST_VALUES = 1_000_000;

  private EqualRows() {}

  /** Whether files that were staged from {@code plan} are known to hold the table's rows. */
  public static boolean inFiles(TableVersion table, List<DataFile> staged, Plan plan) {
    Long count = DataFile.rowsIn(staged);
    // Staged files may know mapped columns by other ids than the table does.
    if (count == null
        || !count.equals(DataFile.rowsIn(table.files()))
        || count * table.schema().size() > MOST_VALUES
        || !table.columnIds().isEmpty()) {
      return false;
    }
    try {
      List<List<@Nullable Object>> before = table.read("stored").read().toRows();
      List<List<@Nullable Object>> after = table.read("staged", staged, null).read().toRows();
      return before.equals(after)
          || (plan.nodes().stream().noneMatch(Plan.Sort.class::isInstance)
              && counted(before).equals(counted(after)));
    } catch (MillraceException unreadable) {
      return false;
    }
  }

  private static Map<List<@Nullable Object>, Long> counted(List<List<@Nullable Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
  }
}
