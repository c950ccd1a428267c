package dev.millrace.runtime.maintain;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Operands;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out the patch to a stored result from that result and the inputs, with no helper data.
 *
 * <p>The first of three ways that fits is taken: added rows are combined with stored totals; the
 * affected keys of the result are computed again; or the result's change is worked out row by row.
 */
final class Patcher {
  static final String LACKS_ROWS = "it lacks rows that its inputs once gave";

  private final Plan root;
  private final Plan stored;
  private final Analysis analysis;
  private final MaintainMode mode;
  private final List<SortKey> order;
  private final @Nullable RunningTotals totals;
  private final @Nullable OutputKeys keys;

  /**
   * @param root optimized, and over the inputs as they are now
   * @param stored the result over the inputs as they were
   * @throws MustRebuild if the plan has a part that no rule covers
   */
  Patcher(Plan root, Plan stored, Analysis analysis, MaintainMode mode) {
    this.root = root;
    this.stored = stored;
    this.analysis = analysis;
    this.mode = mode;
    boolean changed = analysis.of(root).changes();
    this.order = changed ? SortedOutput.orderOf(root) : List.of();
    this.totals = RunningTotals.find(root, analysis).orElse(null);
    this.keys = OutputKeys.find(root, analysis).orElse(null);
    String problem = analysis.of(root).problem();
    if (changed && totals == null && keys == null && problem != null) {
      throw new MustRebuild(problem);
    }
    if (analysis.comparesMaps(root)) {
      throw new MustRebuild(Analysis.HAS_MAP);
    }
  }

  /**
   * Evaluates the changes.
   *
   * @throws MustRebuild if they turn out too large
   */
  Patch patch(Evaluation evaluation) {
    if (!analysis.of(root).changes()) {
      return Patch.nothing(root.schema());
    }
    Patch patch =
        totals != null
            ? combined(totals, evaluation)
            : keys != null ? recomputed(keys, evaluation) : rowByRow(evaluation);
    boolean keepsLayout =
        order.isEmpty()
            || patch.replacesAll()
            || !(patch.evicts() || evaluation.hasRows(patch.insert()));
    return keepsLayout ? patch : Patch.replacingAll(new Plan.Sort(patch.appliedTo(stored), order));
  }

  private Patch combined(RunningTotals running, Evaluation evaluation) {
    Plan added = Weights.rows(Changes.of(running.aggregate().input(), analysis, evaluation));
    Plan partial = evaluation.retained(running.over(added, root.schema()));
    List<Term> terms = running.keys(root.schema());
    Plan before =
        terms.isEmpty()
            ? stored
            : ChangedKeys.of(partial, terms, evaluation).matching(stored, terms);
    return replacingWhatDiffers(running.combine(before, partial), before, terms, evaluation);
  }

  private Patch recomputed(OutputKeys output, Evaluation evaluation) {
    ChangedKeys affected =
        ChangedKeys.of(
            Changes.of(output.base(), analysis, evaluation), output.ofBase(), evaluation);
    if (affected.size() == 0) {
      return Patch.nothing(root.schema());
    }
    if (stored instanceof Plan.Scan scan) {
      affected.requireFewOf(scan.source(), mode);
    }
    List<Term> terms = output.ofResult(root.schema());
    return replacingWhatDiffers(
        root.rewrite(
            node -> isSame(node, output.base()) ? affected.matching(node, output.ofBase()) : node),
        affected.matching(stored, terms),
        terms,
        evaluation);
  }

  /**
   * A key whose rows come out as they were is left alone, so that its file is not written again.
   */
  private Patch replacingWhatDiffers(
      Plan rows, Plan before, List<Term> terms, Evaluation evaluation) {
    Plan after = evaluation.retained(rows);
    Plan difference = Weights.difference(after, before, analysis.needed(root));
    if (terms.isEmpty()) {
      return evaluation.hasRows(difference)
          ? Patch.replacingAll(after)
          : Patch.nothing(root.schema());
    }
    ChangedKeys differing = ChangedKeys.of(difference, terms, evaluation);
    return Patch.replacing(differing, terms, differing.matching(after, terms));
  }

  private Patch rowByRow(Evaluation evaluation) {
    Plan change = Changes.gross(root, analysis, evaluation);
    if (analysis.of(root).onlyAdds()) {
      return Patch.adding(evaluation.retained(Weights.rows(change)));
    }
    return applying(change, stored, evaluation);
  }

  /**
   * The patch that gives these rows. It spares the files without a changed row, where there can be
   * any.
   */
  static Patch towards(Plan root, Plan rows, Refresh.Since last, Evaluation evaluation) {
    boolean isWrittenWhole =
        last.files() <= 1
            || root.nodes().stream().anyMatch(Plan.Sort.class::isInstance)
            || !rows.schema().fields().stream()
                .allMatch(field -> Operands.isComparable(field.type()));
    return isWrittenWhole
        ? Patch.replacingAll(rows)
        : applying(
            Weights.sum(List.of(Weights.added(rows), Weights.removed(last.stored()))),
            last.stored(),
            evaluation);
  }

  private static Patch applying(Plan change, Plan stored, Evaluation evaluation) {
    BitSet all = Terms.span(0, stored.schema().size());
    Plan net = evaluation.retained(Weights.net(change, all));
    List<Term> columns = Terms.allColumns(stored.schema());
    // All stored copies of a row go together, so those that stay are written again.
    ChangedKeys removed = ChangedKeys.of(Weights.removals(net), columns, evaluation);
    Plan staying =
        removed.size() == 0
            ? net
            : evaluation.retained(
                Weights.net(
                    Weights.sum(List.of(Weights.added(removed.matching(stored, columns)), net)),
                    all));
    if (removed.size() > 0 && evaluation.hasRows(Weights.removals(staying))) {
      throw new MustRebuild(LACKS_ROWS);
    }
    return Patch.replacing(removed, columns, evaluation.retained(Weights.copies(staying)));
  }

  @SuppressWarnings("ReferenceEquality") // Nodes are known by identity.
  static boolean isSame(Plan node, Plan other) {
    return node == other;
  }
}
