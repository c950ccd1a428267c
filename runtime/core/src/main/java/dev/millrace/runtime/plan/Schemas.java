package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.engine.EngineCatalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Carries schemas down the graph, as far as they can be known without running anything. */
final class Schemas {
  private final Graph graph;
  private final Set<Step> wanted = new HashSet<>();
  private final Map<Step, Map<String, Plan>> learned = new LinkedHashMap<>();
  private final Map<Step, Map<String, Plan>> given = new HashMap<>();

  /**
   * Steps that were given a dataset's present columns, which this run may change. Their plans serve
   * lineage, and whatever does not fit is left for the run to find.
   */
  private final Set<Step> guessing = new HashSet<>();

  Schemas(Graph graph, Predicate<Step> accepts) {
    this.graph = graph;
    for (int index = graph.steps().size() - 1; index >= 0; index--) {
      Step step = graph.steps().get(index);
      if (wanted.contains(step) || accepts.test(step)) {
        wanted.add(step);
        for (Binding binding : step.inputs().values()) {
          if (binding instanceof Binding.FromResult from) {
            wanted.add(from.step());
          }
        }
      }
    }
  }

  Map<Step, Map<String, Plan>> learn(List<Problem> problems) {
    for (Step step : graph.steps()) {
      if (wanted.contains(step) && step instanceof Node node) {
        List<Problem> found = learn(node);
        if (!guessing.contains(node)) {
          problems.addAll(found);
        }
      }
    }
    return Collections.unmodifiableMap(learned);
  }

  Map<Step, Map<String, Plan>> inputsGiven() {
    return Collections.unmodifiableMap(given);
  }

  private List<Problem> learn(Node node) {
    List<Problem> problems = new ArrayList<>();
    TransformDefinition transform = node.definition();
    boolean callable = DryCall.isPossible(node);
    Map<String, Schema> inputs = new HashMap<>();
    if (callable || !transform.checks().isEmpty()) {
      node.bindings
          .keySet()
          .forEach(input -> schemaOf(node, input).ifPresent(schema -> inputs.put(input, schema)));
    }
    Map<String, Plan> plans = Map.of();
    if (callable && inputs.size() == transform.inputs().size()) {
      DryCall.Result call = node.dryCall(inputs);
      plans = call.outputs();
      given.put(node, call.inputs());
      problems.addAll(call.problems());
      problems.addAll(IncrementalRules.problems(transform, call));
    }
    if (!plans.isEmpty()) {
      learned.put(node, plans);
    }
    List<String> found = new ArrayList<>();
    for (OutputSpec output : transform.outputs()) {
      Plan plan = plans.get(output.name());
      if (plan != null && output.store() != null) {
        found.addAll(StoredColumns.problems(output.store(), plan.schema()));
        found.addAll(undescribable(transform, output.store(), plan.schema()));
      }
      if (plan != null && node.provider != null) {
        try {
          EngineCatalog.requireSupport(node.provider, plan);
        } catch (MillraceException e) {
          found.add(String.valueOf(e.getMessage()));
        }
      }
    }
    found.addAll(CheckColumns.problems(transform, inputs, plans));
    found.stream().distinct().forEach(message -> problems.add(Problem.of(transform, message)));
    return problems;
  }

  private static List<String> undescribable(
      TransformDefinition transform, StoreSpec store, Schema rows) {
    List<String> added =
        store.mode() == WriteMode.HISTORY
            ? List.of(store.keys().validFrom(), store.keys().validTo())
            : List.of();
    return transform.columnDescriptions(store.dataset()).keySet().stream()
        .filter(column -> !rows.contains(column) && !added.contains(column))
        .map(
            column ->
                "it describes the column '%s'%s, which '%s' does not have."
                    .formatted(column, Names.hint(column, rows.names()), store.dataset()))
        .toList();
  }

  private Optional<Schema> schemaOf(Node node, String input) {
    Binding binding = requireNonNull(node.bindings.get(input));
    Node producer = node.producers.get(input);
    if (producer == null || !wanted.contains(producer)) {
      return outside(node, binding);
    }
    Optional<Schema> made =
        binding instanceof Binding.FromResult from
            ? result(producer, from.output())
            : written(producer, (Binding.FromDataset) binding);
    if (made.isEmpty()
        && binding instanceof Binding.FromDataset
        && graph.request().purpose() != PlanRequest.Purpose.PREVIEW) {
      return outside(node, binding).map(schema -> guess(node, schema));
    }
    return guessing.contains(producer) ? made.map(schema -> guess(node, schema)) : made;
  }

  private Schema guess(Node node, Schema schema) {
    guessing.add(node);
    return schema;
  }

  private Optional<Schema> written(Node producer, Binding.FromDataset dataset) {
    for (OutputSpec output : producer.definition().outputs()) {
      StoreSpec store = output.store();
      if (store != null && store.dataset().equals(dataset.dataset())) {
        boolean replaces =
            graph.request().purpose() == PlanRequest.Purpose.PREVIEW
                || store.mode() == WriteMode.OVERWRITE
                || (store.mode() == WriteMode.AUTO
                    && producer.definition().incremental().isEmpty());
        return result(producer, output.name())
            .filter(schema -> StoredColumns.problems(store, schema).isEmpty())
            .map(schema -> StoredColumns.of(store, schema))
            .filter(schema -> replaces || !keepsOtherColumns(producer, dataset, schema));
      }
    }
    return Optional.empty();
  }

  /** A dataset that is added to keeps its columns, unless the run turns out to rebuild it. */
  private boolean keepsOtherColumns(Step reader, Binding dataset, Schema written) {
    return outside(reader, dataset)
        .filter(stored -> !stored.names().stream().allMatch(written::contains))
        .isPresent();
  }

  private Optional<Schema> outside(Step reader, Binding binding) {
    if (binding instanceof Binding.FromDataset from && from.dataset().problem().isPresent()) {
      return Optional.empty();
    }
    return graph.request().catalog().schema(reader, binding);
  }

  private Optional<Schema> result(Step step, String output) {
    return Optional.ofNullable(learned.getOrDefault(step, Map.of()).get(output)).map(Plan::schema);
  }
}
