package dev.millrace.api.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Term;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Word from a join that rows are of no use to it unless this column is in {@code keys}. Whoever
 * makes the rows may drop such rows, as early as it can, but need not.
 */
public record KeyFilter(int column, KeySet keys) implements Serializable {
  /**
   * The filters for the input that {@code terms} are computed from, where they pass a column on.
   */
  public static List<KeyFilter> through(List<KeyFilter> filters, List<Term> terms) {
    List<KeyFilter> moved = new ArrayList<>();
    for (KeyFilter filter : filters) {
      if (filter.column < terms.size() && terms.get(filter.column) instanceof Term.Column source) {
        moved.add(new KeyFilter(source.index(), filter.keys));
      }
    }
    return moved;
  }

  /**
   * The filters on the columns from {@code from} up to {@code to}, counted from the first of those.
   */
  public static List<KeyFilter> within(List<KeyFilter> filters, int from, int to) {
    return filters.stream()
        .filter(filter -> filter.column >= from && filter.column < to)
        .map(filter -> new KeyFilter(filter.column - from, filter.keys))
        .toList();
  }

  public List<Term> bounds(Schema schema) {
    return keys.bounds(Term.Column.of(schema, column));
  }
}
