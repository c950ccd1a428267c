package dev.millrace.api.frame;

import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.ElementRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The elements and indexes that the bodies being checked may read. */
final class Variables {
  private final Map<Operation, Term> bound = new HashMap<>();
  private int depth;

  /** Checks a call of {@code transform}, {@code filter} or {@code exists}. */
  Term bindCall(Node node, ScalarFunction function, Binder binder) {
    Term array = binder.bind(node.argument(0));
    List<Node> declared = node.arguments().subList(2, node.arguments().size());
    List<Term> terms =
        Binder.checked(node, () -> ElementRules.variables(array, depth))
            .subList(0, declared.size());
    for (int i = 0; i < declared.size(); i++) {
      bound.put(declared.get(i).operation(), terms.get(i));
    }
    depth++;
    Term body = binder.bind(node.argument(1));
    depth--;
    declared.forEach(variable -> bound.remove(variable.operation()));
    return Binder.checked(
        node,
        () -> Calls.of(function, Stream.concat(Stream.of(array, body), terms.stream()).toList()));
  }

  boolean areReadBy(Node node) {
    return depth > 0 && node.contains(bound::containsKey);
  }

  Term resolve(Operation.Variable variable) {
    Term term = bound.get(variable);
    if (term == null) {
      throw misplaced();
    }
    return term;
  }

  static SchemaException misplaced() {
    return new SchemaException(
        "an element of transform, filter or exists cannot be used in an aggregate, a window or explode, or outside its lambda; explode the array instead");
  }
}
