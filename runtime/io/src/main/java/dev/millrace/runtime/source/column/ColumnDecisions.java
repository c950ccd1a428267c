package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.Map;

/**
 * What was decided about a source's columns, which later files build on.
 *
 * @param evidence by column, where inference gave its type
 * @param renamedKeys the names of JSON keys that differ from another only in letter case, by the
 *     names of the fields above in small letters and then the key as it is written
 */
public record ColumnDecisions(
    List<Column> columns, Map<String, Evidence> evidence, Map<List<String>, String> renamedKeys) {
  public static final ColumnDecisions NONE = new ColumnDecisions(List.of(), Map.of(), Map.of());

  /** What a column's values showed. Where that was not kept, its type stands for them. */
  public Evidence evidenceFor(Column column) {
    Evidence seen = new Evidence();
    Evidence kept = evidence.get(column.name());
    if (kept == null) {
      seen.add(column.type());
    } else {
      seen.addAll(kept);
    }
    return seen;
  }

  /** Whether a column's values so far are the same under a later type. Text such as NA is not. */
  public boolean widens(Column column, Type later) {
    Type type = column.type();
    return type.equals(later)
        || type.kind().isIntegral()
        || type.equals(Type.FLOAT)
        || type.equals(Type.DATE)
        || (type instanceof Type.Decimal decimal
            && decimal.precision() < Type.Decimal.MAX_PRECISION)
        || evidenceFor(column).isEmpty();
  }
}
