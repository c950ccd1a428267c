package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.spelling.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what a name in a query means: a source, a dataset, or an unstored result. */
final class TableNames {
  private final PlanRequest request;
  private final Writers writers;

  TableNames(PlanRequest request, Writers writers) {
    this.request = request;
    this.writers = writers;
  }

  /**
   * The one thing of that name. Letter case counts only where it tells two apart.
   *
   * @throws MillraceException if there is none, or more than one
   */
  InputSpec.Ref resolve(String alias, Node reader, Collection<Node> siblings) {
    Map<InputSpec.Ref, String> known = new LinkedHashMap<>();
    Stream.concat(
            request.sources().keySet().stream().map(DatasetName::new), writers.datasets().stream())
        .forEach(name -> add(known, name));
    for (Node sibling : siblings) {
      List<OutputSpec> outputs = sibling.definition().outputs();
      outputs.stream()
          .filter(
              output -> output.store() == null && output.delivery() == OutputSpec.Delivery.FRAME)
          .forEach(
              output ->
                  known.put(
                      new InputSpec.ByTransform(sibling.name(), output.name()),
                      sibling.name() + (outputs.size() == 1 ? "" : "." + output.name())));
    }
    String wanted = dotted(alias);
    List<InputSpec.Ref> found = matching(known, wanted);
    if (found.isEmpty()) {
      // What is declared comes first, as a view may have been a dataset before.
      request.catalog().datasets().forEach(name -> add(known, name));
      found = matching(known, wanted);
    }
    if (found.size() > 1) {
      throw new MillraceException(
          "the name '%s' means more than one of a source, a dataset and a view. Rename one."
              .formatted(wanted));
    }
    if (found.isEmpty()) {
      throw new MillraceException(
          "no table '%s'%s. It must be a source in millrace.yaml, a dataset, or a view of this pipeline. In a test, call given."
              .formatted(wanted, Names.hint(wanted, known.values())));
    }
    boolean itself =
        found.get(0) instanceof InputSpec.ByAlias stored
            && writers.of(new DatasetName(stored.alias())).filter(reader::equals).isPresent();
    if (itself) {
      throw new MillraceException(
          "it reads '%s', which it writes. Give the result another name.".formatted(wanted));
    }
    return found.get(0);
  }

  private static void add(Map<InputSpec.Ref, String> known, DatasetName name) {
    known.put(new InputSpec.ByAlias(name.alias()), dotted(name.alias()));
  }

  private static List<InputSpec.Ref> matching(Map<InputSpec.Ref, String> known, String wanted) {
    boolean exact = known.containsValue(wanted);
    return known.entrySet().stream()
        .filter(
            entry ->
                exact ? entry.getValue().equals(wanted) : entry.getValue().equalsIgnoreCase(wanted))
        .map(Map.Entry::getKey)
        .toList();
  }

  static String dotted(String alias) {
    return alias.replace('/', '.');
  }
}
