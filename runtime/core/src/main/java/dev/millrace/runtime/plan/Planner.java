package dev.millrace.runtime.plan;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Checks pipelines without opening an engine. Planning has two phases, so that a run with nothing
 * to do reads no schema.
 */
public final class Planner {
  private Planner() {}

  /**
   * Resolves names, engines, parameters and order. Problems are collected in the graph, not thrown.
   */
  public static Graph resolve(PlanRequest request) {
    List<Problem> problems = new ArrayList<>();
    List<Node> all = Declarations.read(request, problems);
    Writers writers = new Writers(all);
    Bindings bindings = new Bindings(request, all, writers, problems);
    all.forEach(bindings::bind);
    List<Node> ordered = Ordering.of(all);
    new Selection(request, ordered, problems).apply();
    List<Node> steps = ordered.stream().filter(node -> node.included).toList();

    bindings.checkAvailable(steps);
    writers.checkAgainstStored(request, steps);
    new EngineChoice(request, problems).apply(ordered);
    List<Problem> warnings = new ArrayList<>();
    Parameters.bind(request, all, problems, warnings);
    for (Node node : ordered) {
      if (node.included || request.covers(node.pipeline())) {
        WriteRules.check(node);
        IncrementalRules.check(node);
        problems.addAll(node.problems);
      }
    }
    return new Graph(
        request, List.copyOf(steps), problems.stream().distinct().toList(), List.copyOf(warnings));
  }

  /**
   * Works out the schemas of the steps that {@code wanted} accepts, by calling portable transforms
   * on empty frames.
   *
   * @throws PlanningException with the graph's problems and those found here, if there are any
   */
  public static RunPlan check(Graph graph, Predicate<Step> wanted) {
    Schemas schemas = new Schemas(graph, wanted);
    List<Problem> problems = new ArrayList<>(graph.problems());
    Map<Step, Map<String, Plan>> outputs = schemas.learn(problems);
    graph.steps().stream()
        .filter(step -> graph.problems().isEmpty() && wanted.test(step))
        .map(Step::engine)
        .distinct()
        .forEach(engine -> engine.obstacle().map(Problem::of).ifPresent(problems::add));
    if (!problems.isEmpty()) {
      throw new PlanningException(subject(graph.request()), problems.stream().distinct().toList());
    }
    return new RunPlan(graph.steps(), schemas.inputsGiven(), outputs, graph.warnings());
  }

  private static String subject(PlanRequest request) {
    List<String> names =
        request.pipeline() != null
            ? List.of(request.pipeline())
            : request.pipelines().stream().map(PipelineDefinition::name).distinct().toList();
    return names.isEmpty()
        ? "the project"
        : (names.size() == 1 ? "pipeline '" : "pipelines '") + String.join("', '", names) + "'";
  }
}
