package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.spi.Capabilities;
import dev.millrace.api.spi.EngineProvider;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each transform its engine, and rejects what engines cannot do together. */
final class EngineChoice {
  private static final String DEFAULT = "spark";

  private final PlanRequest request;
  private final List<Problem> problems;
  private final Map<Node, String> pins = new HashMap<>();
  private final Map<Node, String> chosen = new HashMap<>();

  EngineChoice(PlanRequest request, List<Problem> problems) {
    this.request = request;
    this.problems = problems;
  }

  void apply(List<Node> nodes) {
    Map<String, Set<String>> pinnedByPipeline = new HashMap<>();
    for (Node node : nodes) {
      Set<String> pinned =
          pinnedByPipeline.computeIfAbsent(node.pipeline(), name -> new HashSet<>());
      pin(node).ifPresent(engine -> pins.put(node, engine));
      Optional.ofNullable(pins.get(node)).ifPresent(pinned::add);
    }
    Map<String, String> byPipeline = new HashMap<>();
    pinnedByPipeline.forEach(
        (pipeline, pinned) -> byPipeline.put(pipeline, engineOf(pipeline, pinned)));
    Set<String> missing = new LinkedHashSet<>();
    for (Node node : nodes) {
      String engine = pins.getOrDefault(node, byPipeline.getOrDefault(node.pipeline(), DEFAULT));
      chosen.put(node, engine);
      node.provider = request.engines().find(engine).orElse(null);
      if (node.included) {
        checkStep(node, engine);
        if (node.provider == null) {
          missing.add(engine);
        }
      }
    }
    nodes.forEach(this::checkEdges);
    missing.forEach(engine -> problems.add(Problem.of(request.engines().whyMissing(engine))));
  }

  private Optional<String> pin(Node node) {
    TransformDefinition transform = node.definition();
    if (transform.isPortable()) {
      return transform.engine();
    }
    Optional<String> owner =
        request.engines().withFrameType(transform.frameType()).map(EngineProvider::name);
    if (owner.isEmpty()) {
      node.reject(
          Stream.concat(
                  Stream.of(
                      "%s is not a frame type of any engine here, and only frames can be read from datasets or stored."
                              .formatted(transform.frameType())
                          + " Use Frame, as context.frameOf makes from records, or add the engine's jar."),
                  request.engines().problems().stream())
              .collect(Collectors.joining("\n")));
    } else if (transform.engine().isPresent() && !transform.engine().equals(owner)) {
      node.reject(
          "it names the engine %s, but its signature has %s, the frame type of %s. Use Frame, or name no engine."
              .formatted(
                  transform.engine().orElseThrow(), transform.frameType(), owner.orElseThrow()));
    }
    return owner.or(transform::engine);
  }

  private String engineOf(String pipeline, Set<String> pinned) {
    Stream<String> declared =
        request.pipelines().stream()
            .filter(part -> part.name().equals(pipeline))
            .flatMap(part -> part.engine().stream());
    return Optional.ofNullable(request.engine())
        .or(() -> Optional.ofNullable(request.configuredEngine()))
        .or(declared::findFirst)
        .orElse(pinned.size() == 1 ? pinned.iterator().next() : DEFAULT);
  }

  private void checkStep(Node node, String engine) {
    List<DatasetName> datasets = node.definition().datasets();
    if (request.engine() != null && !request.engine().equals(engine)) {
      node.reject(
          "it is pinned to the engine %s, so it cannot run with --engine %s. Drop --engine, or leave it out with --exclude %s+."
              .formatted(engine, request.engine(), node.name()));
    } else if (request.purpose() == PlanRequest.Purpose.RUN
        && !datasets.isEmpty()
        && node.provider != null
        && !node.provider.capabilities().has(Capabilities.Feature.MATERIALIZE)) {
      node.reject(
          "the engine %s cannot store '%s'. Use preview to see the rows, or %s with --engine spark."
              .formatted(
                  engine,
                  datasets.get(0),
                  pins.containsKey(node) ? "write it with Frame, unpinned, and run" : "run"));
    }
  }

  private void checkEdges(Node node) {
    for (Node parent : node.parents) {
      // Under --engine, all steps share it or are rejected. Only two pins can then disagree.
      boolean matters =
          request.engine() == null || (pins.containsKey(node) && pins.containsKey(parent));
      if (matters
          && parent.pipeline().equals(node.pipeline())
          && !Objects.equals(chosen.get(parent), chosen.get(node))) {
        node.reject(
            "%s (%s) %s %s (%s): connected transforms must share an engine.\n%s"
                .formatted(
                    node.name(),
                    chosen.get(node),
                    node.producers.containsValue(parent) ? "reads" : "depends on",
                    parent.name(),
                    chosen.get(parent),
                    wayAcross(node, parent)));
      }
    }
  }

  private static String wayAcross(Node node, Node parent) {
    for (InputSpec input : node.definition().inputs()) {
      if (parent.equals(node.producers.get(input.name()))
          && node.bindings.get(input.name()) instanceof Binding.FromDataset from) {
        return "Move %s to its own pipeline and read the dataset '%s'."
            .formatted(node.name(), from.dataset());
      }
    }
    return "Put both on one engine, or move %s to its own pipeline and read a dataset that %s stores."
        .formatted(node.name(), parent.name());
  }
}
