package dev.millrace.runtime.report;

import dev.millrace.api.Check;
import dev.millrace.runtime.check.CheckResult;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.TransformRun;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.report.PageData.CheckOutcome;
import dev.millrace.runtime.report.PageData.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Describes transforms from their declarations and their recent runs. */
final class TransformNodes {
  private record Part(Execution execution, TransformRun transform) {}

  private final ColumnLineage columns;
  private final Map<List<String>, List<Part>> parts = new HashMap<>();

  /** {@code executions} are oldest first. */
  TransformNodes(ColumnLineage columns, List<Execution> executions) {
    this.columns = columns;
    for (Execution execution : executions) {
      for (TransformRun transform : execution.transforms()) {
        parts
            .computeIfAbsent(
                List.of(transform.pipeline(), transform.name()), key -> new ArrayList<>())
            .add(new Part(execution, transform));
      }
    }
  }

  PageData.Node describe(Vertex vertex) {
    Step step = vertex.step().orElseThrow();
    List<Part> own = partsOf(step);
    List<Run> runs = own.stream().map(part -> Run.of(part.execution, part.transform)).toList();
    List<Vertex> results =
        vertex.after().stream().filter(after -> after.kind() == Vertex.Kind.RESULT).toList();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "Engine",
        step.engine().name()
            + (step.definition().incremental().isPresent() ? ", incremental" : ""));
    facts.put("Pipeline", step.pipeline());
    step.origin().ifPresent(origin -> facts.put("Code", origin));
    return new PageData.Node(
        ColumnLineage.id(vertex),
        ColumnLineage.kind(vertex),
        vertex.name(),
        step.definition().description(),
        step.definition().tags(),
        facts,
        own.isEmpty() ? List.of() : own.get(own.size() - 1).transform.warnings(),
        runs.isEmpty() ? null : runs.get(runs.size() - 1),
        runs,
        checks(step),
        results.stream()
            .flatMap(
                result ->
                    result.schema().stream().flatMap(schema -> columns.of(result, schema).stream()))
            .toList(),
        columns.shaping(results),
        null);
  }

  /** How the checks came out when the transform last did work, or else just what they are. */
  List<CheckOutcome> checks(Step step) {
    List<CheckResult> results =
        partsOf(step).stream()
            .map(Part::transform)
            .filter(transform -> transform.tries() > 0)
            .reduce((earlier, later) -> later)
            .map(TransformRun::checks)
            .orElse(List.of());
    if (!results.isEmpty()) {
      return results.stream().map(TransformNodes::outcome).toList();
    }
    return step.definition().checks().stream()
        .flatMap(
            spec ->
                spec.checks().stream()
                    .map(
                        check ->
                            new CheckOutcome(check.name(), spec.target(), "unchecked", "", "")))
        .toList();
  }

  private static CheckOutcome outcome(CheckResult check) {
    String status =
        check.passed() ? "passed" : check.action() == Check.Action.FAIL ? "failed" : "warned";
    return new CheckOutcome(
        check.name(),
        check.target(),
        status,
        check.action().name().toLowerCase(Locale.ROOT),
        check.message());
  }

  private List<Part> partsOf(Step step) {
    return parts.getOrDefault(List.of(step.pipeline(), step.name()), List.of());
  }
}
