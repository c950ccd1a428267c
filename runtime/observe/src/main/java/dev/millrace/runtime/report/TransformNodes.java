package dev.millrace.runtime.report;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.TransformRun;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.report.PageData.CheckOutcome;
import dev.millrace.runtime.report.PageData.Run;
import dev.millrace.runtime.report.PageData.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
                    result.schema().stream()
                        .flatMap(schema -> columns.of(result, schema, Map.of()).stream()))
            .toList(),
        columns.shaping(results),
        null);
  }

  List<CheckOutcome> checks(Step step) {
    List<Part> worked = partsOf(step).stream().filter(part -> part.transform.tries() > 0).toList();
    return step.definition().checks().stream()
        .flatMap(spec -> spec.checks().stream().map(check -> outcome(check, spec.target(), worked)))
        .toList();
  }

  private static CheckOutcome outcome(Check check, String target, List<Part> worked) {
    DatasetName quarantine = check.quarantine();
    Verdict latest = null;
    Verdict lastQuarantined = null;
    for (Part part : worked) {
      latest = verdict(check, target, part).orElse(null);
      boolean stored =
          part.transform.outputs().stream().anyMatch(output -> output.dataset().equals(quarantine));
      if (latest != null && latest.violations() > 0 && stored) {
        lastQuarantined = latest;
      }
    }
    return new CheckOutcome(
        check.name(),
        target,
        check.action().name().toLowerCase(Locale.ROOT),
        quarantine == null ? null : quarantine.alias(),
        latest,
        lastQuarantined);
  }

  private static Optional<Verdict> verdict(Check check, String target, Part part) {
    return part.transform.checks().stream()
        .filter(result -> result.name().equals(check.name()) && result.target().equals(target))
        .findFirst()
        .map(
            result ->
                new Verdict(
                    part.execution.id(),
                    part.transform.started().toEpochMilli(),
                    result.passed()
                        ? "passed"
                        : result.action() == Check.Action.FAIL ? "failed" : "warned",
                    result.violations(),
                    result.message()));
  }

  private List<Part> partsOf(Step step) {
    return parts.getOrDefault(List.of(step.pipeline(), step.name()), List.of());
  }
}
