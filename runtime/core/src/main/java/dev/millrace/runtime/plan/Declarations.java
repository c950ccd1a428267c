package dev.millrace.runtime.plan;

import dev.millrace.api.CheckSpec;
import dev.millrace.api.DeclarationProblem;
import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.code.SourceLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns a request's definitions into nodes, and reports what is wrong with them as written. */
final class Declarations {
  private Declarations() {}

  static List<Node> read(PlanRequest request, List<Problem> problems) {
    Map<String, PipelineDefinition.Builder> merged = new LinkedHashMap<>();
    for (PipelineDefinition part : request.pipelines()) {
      merged.computeIfAbsent(part.name(), PipelineDefinition::builder).add(part);
    }
    String chosen = request.pipeline();
    if (merged.isEmpty()) {
      problems.add(
          Problem.of(
              "there is no pipeline. Mark a class with @Pipeline and its methods with @Transform."));
    } else if (chosen != null && !merged.containsKey(chosen)) {
      problems.add(
          Problem.of(
              "no pipeline '%s'%s. There is: %s."
                  .formatted(
                      chosen,
                      Names.hint(chosen, merged.keySet()),
                      String.join(", ", merged.keySet()))));
    }
    StepKeys keys = new StepKeys(request);
    List<Node> nodes = new ArrayList<>();
    List<PipelineDefinition> pipelines =
        merged.values().stream().map(PipelineDefinition.Builder::build).toList();
    SourceQuarantines quarantines = new SourceQuarantines(request.sources(), pipelines);
    for (PipelineDefinition pipeline : pipelines) {
      if (request.covers(pipeline.name())) {
        pipeline.problems().forEach(problem -> problems.add(locate(problem)));
      }
      Map<String, Node> byName = new HashMap<>();
      for (TransformDefinition transform : pipeline.transforms()) {
        Node node = new Node(pipeline.name(), quarantines.addTo(transform), keys);
        Node first = byName.putIfAbsent(transform.name(), node);
        if (first != null) {
          node.reject(
              "the name is taken by %s. Rename one, or give it @Transform(name = \"...\")."
                  .formatted(first.placeFor(node)));
        }
        check(node);
        nodes.add(node);
      }
    }
    return nodes;
  }

  private static Problem locate(DeclarationProblem problem) {
    return problem.method() == null
        ? Problem.of(problem.message())
        : new Problem(
            SourceLines.of(problem.method()).orElse(null),
            problem.method().getName(),
            problem.message());
  }

  private static void check(Node node) {
    TransformDefinition transform = node.definition();
    transform.problems().forEach(node::reject);
    if (transform.name().isBlank()) {
      node.reject("a transform's name cannot be blank.");
    }
    for (String name : repeated(transform.inputs().stream().map(InputSpec::name).toList())) {
      node.reject("it has two inputs named '" + name + "'. Give each its own name.");
    }
    for (String name : repeated(transform.outputs().stream().map(OutputSpec::name).toList())) {
      node.reject("it has two outputs named '" + name + "'. Give each its own name.");
    }
    List<String> frames =
        transform.inputs().stream()
            .filter(input -> input.delivery() != InputSpec.Delivery.VALUE)
            .map(InputSpec::name)
            .toList();
    for (CheckSpec spec : transform.checks()) {
      for (String input : CheckColumns.referenced(spec)) {
        if (!frames.contains(input)) {
          node.reject(
              "a check refers into '%s'%s, but its frame inputs are %s. Add that input."
                  .formatted(input, Names.hint(input, frames), frames));
        }
      }
    }
  }

  /** The names that occur more than once, whatever their letter case. */
  static Set<String> repeated(List<String> names) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> again = new LinkedHashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        again.add(name);
      }
    }
    return again;
  }
}
