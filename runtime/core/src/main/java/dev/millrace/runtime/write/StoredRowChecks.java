package dev.millrace.runtime.write;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.Recipes;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.store.Build;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges checks that are new or changed, once, on the rows that were stored without them. */
record StoredRowChecks(TransformDefinition transform, Destinations datasets, Proposal checks) {

  /** Commits the rows that the checks take out, if any, as part of the {@code last} build. */
  void judgeNew(List<OutputWriter> outputs, Build last, Set<String> rules) {
    if (last.recipe().rules().containsAll(rules)) {
      return;
    }
    datasets.forkIfKept();
    Map<DatasetWriter, DatasetWriter.Write> writes = new LinkedHashMap<>();
    for (OutputWriter output : outputs) {
      output.dataset().rows().ifPresent(stored -> judge(output, stored, last, writes));
    }
    Map<DatasetName, List<Verdicts.Rejects>> rejects = Rejects.take(checks.verdicts());
    if (!writes.isEmpty()) {
      rejects.forEach(
          (name, rows) -> writes.put(datasets.get(name), Rejects.append(datasets.get(name), rows)));
      datasets.amend(writes, last.with(last.recipe().withRules(judged(last, rules))), false);
    }
  }

  /** The checks of inputs stay as they were, since no input has been read under the new ones. */
  private static Set<String> judged(Build last, Set<String> rules) {
    return Stream.concat(
            last.recipe().rules().stream(), rules.stream().filter(rule -> !Recipes.isOnInput(rule)))
        .collect(Collectors.toSet());
  }

  private void judge(
      OutputWriter output,
      Frame stored,
      Build last,
      Map<DatasetWriter, DatasetWriter.Write> writes) {
    Frame rows = StoredColumns.asGiven(output.store(), stored);
    Checker checker =
        checks
            .checkers()
            .apply(output.name())
            .only(
                check ->
                    isAboutRows(check)
                        && !last.recipe()
                            .rules()
                            .contains(
                                Recipes.rule(
                                    transform, CheckSpec.Side.OUTPUT, output.name(), check)))
            .fitting(rows);
    Frame kept = checker.judgeWhole(rows);
    checks.verdicts().throwIfFailed();
    if (kept != rows) {
      Frame broken = Frames.matching(stored, Frames.conform(kept, stored.schema()), JoinType.ANTI);
      writes.put(
          output.dataset(),
          output
              .dataset()
              .stage(
                  Revision.replacing(broken, Frames.empty(stored), null),
                  List.of(),
                  TableChange.Operation.DELETE));
    }
  }

  /** Aggregates are judged with each build anyway, and a row may have been in time when it came. */
  private static boolean isAboutRows(Check check) {
    return check.rule() instanceof Check.Condition condition
        ? !condition.holds().usesClock()
        : check.rule() instanceof Check.Key || check.rule() instanceof Check.Reference;
  }
}
