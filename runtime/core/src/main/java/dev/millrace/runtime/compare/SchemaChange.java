package dev.millrace.runtime.compare;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that two schemas do not agree on.
 *
 * @param before null when the column was added
 * @param after null when the column was removed
 */
public record SchemaChange(String column, @Nullable Type before, @Nullable Type after) {
  /** Columns are matched by name, wherever they stand. */
  public static List<SchemaChange> between(Schema before, Schema after) {
    SharedColumns shared = SharedColumns.of(before, after);
    List<SchemaChange> changes = new ArrayList<>();
    for (int column = 0; column < before.size(); column++) {
      int pair = shared.before().indexOf(column);
      Type type = pair < 0 ? null : after.type(shared.after().get(pair));
      if (!before.type(column).equals(type)) {
        changes.add(new SchemaChange(before.field(column).name(), before.type(column), type));
      }
    }
    for (int column = 0; column < after.size(); column++) {
      if (!shared.after().contains(column)) {
        changes.add(new SchemaChange(after.field(column).name(), null, after.type(column)));
      }
    }
    return changes;
  }

  @Override
  public String toString() {
    if (before == null) {
      return "column '" + column + "' (" + after + ") was added";
    }
    return after == null
        ? "column '" + column + "' (" + before + ") was removed"
        : "column '" + column + "' changed from " + before + " to " + after;
  }
}
