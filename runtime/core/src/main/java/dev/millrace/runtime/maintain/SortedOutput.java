package dev.millrace.runtime.maintain;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.stream.IntStream;

/** A result that is stored in an order, and so is written whole whenever a row changes. */
final class SortedOutput {
  private SortedOutput() {}

  /** The order over the result's columns, which is none for a result that is not sorted. */
  static List<SortKey> orderOf(Plan root) {
    List<Integer> columns = IntStream.range(0, root.schema().size()).boxed().toList();
    Plan node = root;
    for (;
        node instanceof Plan.Project || node instanceof Plan.Filter;
        node = node.inputs().get(0)) {
      if (node instanceof Plan.Project project) {
        columns =
            columns.stream()
                .map(
                    i ->
                        i >= 0 && project.terms().get(i) instanceof Term.Column column
                            ? column.index()
                            : -1)
                .toList();
      }
    }
    if (!(node instanceof Plan.Sort sort)) {
      return List.of();
    }
    List<Integer> passed = columns;
    if (!Terms.columns(sort.terms()).stream().allMatch(passed::contains)) {
      throw new MustRebuild("it is sorted by a column that it does not keep");
    }
    return sort.keys().stream()
        .map(key -> key.mapTerm(term -> Terms.move(term, passed::indexOf)))
        .toList();
  }
}
