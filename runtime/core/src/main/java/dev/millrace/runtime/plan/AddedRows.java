package dev.millrace.runtime.plan;

import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.engine.PlanNodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warns where a plan over added rows gives other rows, run by run, than a rebuild does. */
final class AddedRows {
  private static final String READ_BACK = "take an OutputHandle and ";

  private final StoreSpec store;
  private final List<String> addedInputs;
  private final Set<Plan> fedByAdded = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> found = new LinkedHashSet<>();

  private AddedRows(StoreSpec store, List<String> addedInputs) {
    this.store = store;
    this.addedInputs = addedInputs;
  }

  static List<Problem> warnings(TransformDefinition transform, Map<String, Plan> plans) {
    List<String> added = IncrementalRules.addedInputs(transform);
    List<Problem> warnings = new ArrayList<>();
    for (OutputSpec output : transform.outputs()) {
      Plan plan = plans.get(output.name());
      if (!added.isEmpty()
          && plan != null
          && output.store() != null
          && !output.store().wholePartitions()) {
        for (String finding : new AddedRows(output.store(), added).examine(plan)) {
          warnings.add(
              Problem.of(
                  transform,
                  "'%s' will differ from a rebuild: %s"
                      .formatted(output.store().dataset(), finding)));
        }
      }
    }
    return warnings;
  }

  private Set<String> examine(Plan root) {
    for (Plan node : PlanNodes.bottomUp(root)) {
      if (node instanceof Plan.Scan scan
          ? addedInputs.contains(scan.source().name())
          : node.inputs().stream().anyMatch(fedByAdded::contains)) {
        fedByAdded.add(node);
        examineNode(node);
      }
    }
    boolean overwrites = store.mode() == WriteMode.OVERWRITE;
    if (overwrites && fedByAdded.contains(root)) {
      return Set.of(
          "it is overwritten with what the last batch gives. Use the default mode, which appends.");
    }
    if (!overwrites && !isKeyed() && !fedByAdded.contains(root)) {
      found.add(
          "it reads no added rows, so each run appends all its rows again. Set mode = WriteMode.OVERWRITE.");
    }
    return overwrites ? Set.of() : found;
  }

  private boolean isKeyed() {
    return store.mode().isKeyed();
  }

  private void examineNode(Plan node) {
    // Under a keyed mode, distinct and windows are how a batch's repeated changes are thinned out.
    if (node instanceof Plan.Aggregate aggregate && !aggregate.calls().isEmpty()) {
      found.add(
          "an aggregate over added rows sees one batch at a time. For a running total, "
              + READ_BACK
              + "combine the batch with previous(), or drop @Incremental.");
    } else if (node instanceof Plan.Aggregate && !isKeyed()) {
      found.add(
          "distinct over added rows does not see earlier batches. For new distinct rows, "
              + READ_BACK
              + "anti-join previous(), or use mode MERGE.");
    } else if (node instanceof Plan.Window && !isKeyed()) {
      found.add(
          "a window over added rows sees one batch at a time. For the latest row of each key use mode MERGE with orderBy; otherwise drop @Incremental.");
    } else if (node instanceof Plan.Limit) {
      found.add(
          "a limit over added rows applies to each batch. Store all rows, and limit them in a transform that is not incremental.");
    } else if (node instanceof Plan.Join join) {
      examineJoin(join);
    } else if (node instanceof Plan.Union && !isKeyed() && !fedByAdded.containsAll(node.inputs())) {
      found.add(
          "a union with rows that are not added appends those in every run. Read that input without snapshot = true.");
    }
  }

  private void examineJoin(Plan.Join join) {
    boolean left = fedByAdded.contains(join.left());
    if (left && fedByAdded.contains(join.right())) {
      found.add(
          "a join of two added inputs misses rows that arrive in different runs. Read the side that is looked up with snapshot = true.");
      return;
    }
    boolean keepsSnapshotRows =
        switch (join.type()) {
          case INNER, CROSS -> false;
          case FULL -> true;
          case RIGHT -> left;
          default -> !left;
        };
    if (keepsSnapshotRows) {
      found.add(
          "the join keeps rows of a snapshot input by what one batch holds. Put the added input on the side that is kept.");
    }
  }
}
