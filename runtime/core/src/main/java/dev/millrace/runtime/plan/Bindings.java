package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.spelling.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Resolves what inputs and {@code depends} name, which draws the graph's edges. */
final class Bindings {
  private final PlanRequest request;
  private final Writers writers;
  private final List<Problem> problems;
  private final Map<String, Map<String, Node>> byPipeline = new HashMap<>();
  private final Map<DatasetName, String> sourceAliases = new HashMap<>();
  private final Set<String> sourcesRead = new HashSet<>();

  /** Names that mean no table, which matter only if their reader is in the run. */
  private final Map<Node, List<Problem>> unresolved = new HashMap<>();

  Bindings(PlanRequest request, List<Node> nodes, Writers writers, List<Problem> problems) {
    this.request = request;
    this.writers = writers;
    this.problems = problems;
    for (Node node : nodes) {
      byPipeline
          .computeIfAbsent(node.pipeline(), name -> new LinkedHashMap<>())
          .putIfAbsent(node.name(), node);
    }
    request.sources().keySet().forEach(alias -> sourceAliases.put(new DatasetName(alias), alias));
  }

  void bind(Node node) {
    for (InputSpec input : node.definition().inputs()) {
      bind(node, input, input.ref());
    }
    for (String name : node.definition().depends()) {
      sibling(node, name, "to depend on").ifPresent(node.awaited::add);
    }
    node.awaited.forEach(node::follow);
  }

  private void bind(Node node, InputSpec input, InputSpec.Ref wanted) {
    if (wanted instanceof InputSpec.ByAlias ref) {
      bindAlias(node, input, new DatasetName(ref.alias()));
    } else if (wanted instanceof InputSpec.ById ref) {
      bindId(node, input, ref.id());
    } else if (wanted instanceof InputSpec.ByTransform ref) {
      sibling(node, ref.transform(), "to read")
          .ifPresent(producer -> bindOutput(node, input, producer, ref.output()));
    } else if (wanted instanceof InputSpec.ByName ref) {
      try {
        bind(
            node,
            input,
            new TableNames(request, writers).resolve(ref.alias(), node, siblings(node).values()));
      } catch (MillraceException e) {
        unresolved
            .computeIfAbsent(node, unused -> new ArrayList<>())
            .add(new Problem(ref.place(), node.name(), String.valueOf(e.getMessage())));
      }
    }
  }

  /** Checks, once the run's steps are known, that each of their inputs will be there. */
  void checkAvailable(List<Node> steps) {
    Set<String> checked = new HashSet<>();
    for (Node node : steps) {
      node.problems.addAll(unresolved.getOrDefault(node, List.of()));
      node.bindings.forEach(
          (input, binding) -> {
            if (binding instanceof Binding.FromDataset from) {
              checkStored(node, from.dataset(), node.producers.get(input));
            } else if (binding instanceof Binding.FromSource from && checked.add(from.alias())) {
              from.spec()
                  .problems()
                  .forEach(
                      problem ->
                          problems.add(Problem.of("source '" + from.alias() + "': " + problem)));
            }
          });
      for (DatasetName dataset : node.definition().datasets()) {
        if (sourceAliases.containsKey(dataset)) {
          node.reject(
              request.standIns().contains(sourceAliases.get(dataset))
                  ? "--source stands in for '%s', which this transform writes. Leave it out with --exclude %s."
                      .formatted(dataset, node.name())
                  : "it writes '%s', which is also the alias of a source. Rename one."
                      .formatted(dataset));
        }
      }
    }
    for (String alias : new TreeSet<>(request.standIns())) {
      if (!sourcesRead.contains(alias) && writers.of(new DatasetName(alias)).isEmpty()) {
        problems.add(
            Problem.of(
                "--source names '%s', which no transform reads%s."
                    .formatted(alias, Names.hint(alias, aliasesRead()))));
      }
    }
  }

  private List<String> aliasesRead() {
    return byPipeline.values().stream()
        .flatMap(nodes -> nodes.values().stream())
        .flatMap(node -> node.definition().inputs().stream())
        .map(InputSpec::name)
        .toList();
  }

  private void checkStored(Node node, DatasetName dataset, @Nullable Node producer) {
    if (producer != null) {
      if (!producer.included
          && request.purpose() != PlanRequest.Purpose.DESCRIBE
          && dataset.problem().isEmpty()
          && !request.catalog().exists(dataset)) {
        node.reject(
            "its input '%s' has not been built yet. Run %s first, or give --source %s=PATH."
                .formatted(dataset, producer.nameFor(node), dataset));
      }
    } else if (!request.catalog().exists(dataset)) {
      Set<String> known = new TreeSet<>(request.sources().keySet());
      writers.datasets().forEach(name -> known.add(name.alias()));
      request.catalog().datasets().forEach(name -> known.add(name.alias()));
      node.reject(
          siblings(node).containsKey(dataset.alias()) && !dataset.alias().equals(node.name())
              ? "'%s' is a transform and not a dataset. Write @Input(transform = \"%1$s\")."
                  .formatted(dataset)
              : "no source or dataset '%s'%s. Add it under sources in millrace.yaml, or give --source %1$s=PATH. In a test, call given."
                  .formatted(dataset, Names.hint(dataset.alias(), known)));
    }
  }

  private void bindId(Node node, InputSpec input, String id) {
    DatasetName named = new DatasetName(id);
    (sourceAliases.containsKey(named) ? Optional.of(named) : request.catalog().datasetWithId(id))
        .ifPresentOrElse(
            dataset -> bindAlias(node, input, dataset),
            () ->
                node.reject(
                    "no dataset has the id '%s'. Bind that id under sources in millrace.yaml, or read by alias."
                        .formatted(id)));
  }

  private void bindAlias(Node node, InputSpec input, DatasetName dataset) {
    String alias = sourceAliases.get(dataset);
    Node writer = writers.of(dataset).orElse(null);
    if (alias != null) {
      sourcesRead.add(alias);
      node.bindings.put(
          input.name(),
          new Binding.FromSource(alias, requireNonNull(request.sources().get(alias))));
    } else if (writer == null && dataset.problem().isPresent()) {
      node.reject(dataset.problem().orElseThrow());
    } else if (node.equals(writer)) {
      node.reject(
          "it reads '%s', which it writes. Take an OutputHandle and call previous()."
              .formatted(dataset));
    } else {
      node.bindings.put(input.name(), new Binding.FromDataset(dataset));
      if (writer != null) {
        node.producers.put(input.name(), writer);
        node.follow(writer);
      }
    }
  }

  private void bindOutput(Node node, InputSpec input, Node producer, @Nullable String wanted) {
    List<OutputSpec> outputs = producer.definition().outputs();
    List<String> names = outputs.stream().map(OutputSpec::name).toList();
    int index =
        wanted == null && names.size() == 1 ? 0 : wanted == null ? -1 : names.indexOf(wanted);
    if (index < 0) {
      node.follow(producer);
      node.reject(noOutput(producer.name(), names, wanted));
      return;
    }
    OutputSpec output = outputs.get(index);
    mismatch(node.definition(), input, producer.definition(), output).ifPresent(node::reject);
    if (output.store() != null) {
      bindAlias(node, input, output.store().dataset());
    } else {
      node.bindings.put(input.name(), new Binding.FromResult(producer, output.name()));
      node.producers.put(input.name(), producer);
      node.follow(producer);
    }
  }

  private static String noOutput(String producer, List<String> names, @Nullable String wanted) {
    if (names.isEmpty()) {
      return "it reads %s, which returns nothing. To run after it, write @Transform(depends = \"%1$s\")."
          .formatted(producer);
    }
    return wanted == null
        ? "%s has the outputs %s. Choose one with @Input(transform = \"%1$s\", output = \"...\")."
            .formatted(producer, names)
        : "%s has no output '%s'%s. Its outputs are %s."
            .formatted(producer, wanted, Names.hint(wanted, names), names);
  }

  private static Optional<String> mismatch(
      TransformDefinition consumer,
      InputSpec input,
      TransformDefinition producer,
      OutputSpec output) {
    boolean takesValue = input.delivery() == InputSpec.Delivery.VALUE;
    boolean givesValue = output.delivery() == OutputSpec.Delivery.VALUE;
    Class<?> taken = consumer.valueType(input);
    Class<?> given = producer.valueType(output);
    // The builder declares no type for a value, which then counts as any.
    if (takesValue == givesValue
        && (!takesValue || given == Object.class || taken.isAssignableFrom(given))) {
      return Optional.empty();
    }
    return Optional.of(
        "it takes '%s' as %s, but %s gives %s. Change the parameter's type."
            .formatted(
                input.name(),
                takesValue ? taken.getSimpleName() : "a frame",
                producer.name(),
                givesValue ? given.getSimpleName() : "a frame"));
  }

  private Optional<Node> sibling(Node node, String name, String purpose) {
    Node found = siblings(node).get(name);
    if (found == null) {
      node.reject(
          byPipeline.values().stream().anyMatch(nodes -> nodes.containsKey(name))
              ? "%s is a transform of another pipeline. Store its result, and read that dataset by its alias."
                  .formatted(name)
              : "no transform '%s' %s%s"
                  .formatted(name, purpose, Names.hint(name, siblings(node).keySet())));
    }
    return Optional.ofNullable(found);
  }

  private Map<String, Node> siblings(Node node) {
    return requireNonNull(byPipeline.get(node.pipeline()));
  }
}
