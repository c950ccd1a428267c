package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a transform's checks to the columns that are known while planning. */
final class CheckColumns {
  private CheckColumns() {}

  /** Both maps have only the schemas that could be learned. */
  static List<String> problems(
      TransformDefinition transform, Map<String, Schema> inputs, Map<String, Plan> outputs) {
    List<String> problems = new ArrayList<>();
    for (CheckSpec spec : transform.checks()) {
      Schema rows =
          spec.side() == CheckSpec.Side.INPUT
              ? inputs.get(spec.target())
              : Optional.ofNullable(outputs.get(spec.target())).map(Plan::schema).orElse(null);
      if (rows != null && inputs.keySet().containsAll(referenced(spec))) {
        try {
          new Checker(
                  transform,
                  spec.side(),
                  spec.target(),
                  name -> empty(name, requireNonNull(inputs.get(name))),
                  new Verdicts())
              .bind(
                  empty(spec.target(), rows),
                  empty(spec.target(), asStored(transform, spec, rows)));
        } catch (SchemaException e) {
          problems.add(String.valueOf(e.getMessage()));
        }
      }
    }
    return problems;
  }

  /** The inputs into which the checks refer. */
  static List<String> referenced(CheckSpec spec) {
    return spec.checks().stream()
        .map(Check::rule)
        .filter(Check.Reference.class::isInstance)
        .map(rule -> ((Check.Reference) rule).input())
        .toList();
  }

  private static Schema asStored(TransformDefinition transform, CheckSpec spec, Schema rows) {
    return transform.outputs().stream()
        .filter(
            output -> spec.side() == CheckSpec.Side.OUTPUT && output.name().equals(spec.target()))
        .flatMap(output -> Stream.ofNullable(output.store()))
        .map(store -> StoredColumns.of(store, rows))
        .findFirst()
        .orElse(rows);
  }

  private static Frame empty(String label, Schema schema) {
    return Frame.of(label, Frames.emptyPlan(schema), plan -> BatchReader.of(List.of()));
  }
}
