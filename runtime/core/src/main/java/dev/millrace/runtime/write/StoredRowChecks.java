package dev.millrace.runtime.write;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.check.Checker;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import dev.millrace.runtime.decide.PinnedInput;
import dev.millrace.runtime.decide.Recipes;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.store.Build;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges checks that are new or changed, once, on the rows that were stored without them. */
record StoredRowChecks(Step step, Destinations datasets, Proposal checks) {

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
                                Recipes.rule(step, CheckSpec.Side.OUTPUT, output.name(), check)))
            .fitting(rows);
    Frame kept = checker.judgeWhole(rows, () -> byCommit(output));
    checks.verdicts().throwIfFailed();
    if (kept != rows) {
      // Of rows that are all alike, some may stay.
      Frame staying = Frames.conform(kept, stored.schema());
      Frame broken = output.engine().retain(Frames.exceptAll(stored, staying));
      writes.put(
          output.dataset(),
          output
              .dataset()
              .stage(
                  Revision.replacing(broken, Frames.matching(staying, broken, JoinType.SEMI), null),
                  List.of(),
                  TableChange.Operation.DELETE));
    }
  }

  /** The stored rows, numbered by the commit that added their file. */
  private static Optional<Frame> byCommit(OutputWriter output) {
    DatasetWriter dataset = output.dataset();
    return Frames.numbered(
        PinnedInput.of(dataset.state(), dataset.base().orElseThrow(), Optional::empty)
            .since(null, new PinnedInput.Reader(false, false))
            .batches(false)
            .stream()
            .map(rows -> output.engine().frame(output.name(), new Plan.Scan(rows)))
            .map(rows -> StoredColumns.asGiven(output.store(), rows))
            .toList());
  }

  /** Aggregates are judged with each build anyway, and a row may have been in time when it came. */
  private boolean isAboutRows(Check check) {
    return check.rule() instanceof Check.Condition condition
        ? step.conditionKey(condition.holds()).isPresent()
        : check.rule() instanceof Check.Key || check.rule() instanceof Check.Reference;
  }
}
