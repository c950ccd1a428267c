package dev.millrace.engine.spark.translate;

import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Merges a chain of projections into as few as compute nothing twice. Spark's analysis costs time
 * for every column of every node, and hundreds of {@code withColumn} calls are common.
 */
final class Projections {
  private static final int DEEPEST_MERGED_TERM = 16;

  private Projections() {}

  /** The chain that ends in {@code top}, from the bottom up. Only the first one's input holds. */
  static List<Plan.Project> merge(Plan.Project top) {
    Deque<Plan.Project> chain = new ArrayDeque<>();
    for (Plan plan = top; plan instanceof Plan.Project project; plan = project.input()) {
      chain.push(project);
    }
    List<Plan.Project> merged = new ArrayList<>();
    Plan.Project lower = chain.pop();
    for (Plan.Project upper : chain) {
      if (canInline(lower.terms(), upper.terms())) {
        List<Term> below = lower.terms();
        List<Term> terms =
            upper.terms().stream()
                .map(term -> term.mapColumns(column -> inlined(column, below, term)))
                .toList();
        lower = new Plan.Project(lower.input(), terms, upper.schema());
      } else {
        merged.add(lower);
        lower = upper;
      }
    }
    merged.add(lower);
    return merged;
  }

  /** Within an expression, a renamed column keeps the name that the user wrote, for messages. */
  private static Term inlined(Term.Column column, List<Term> below, Term within) {
    Term term = below.get(column.index());
    return term instanceof Term.Column source && !(within instanceof Term.Column)
        ? new Term.Column(source.index(), column.name(), source.type())
        : term;
  }

  /**
   * Only columns are put into an expression that can fail, so that its message reads as written.
   */
  private static boolean canInline(List<Term> lower, List<Term> upper) {
    int[] uses = new int[lower.size()];
    for (Term term : upper) {
      count(term, uses, term instanceof Term.Column || !Fallibility.canFail(term) ? 1 : 2);
    }
    return IntStream.range(0, uses.length)
        .allMatch(
            i ->
                uses[i] == 0
                    || lower.get(i) instanceof Term.Column
                    || (uses[i] == 1 && depth(lower.get(i)) < DEEPEST_MERGED_TERM));
  }

  private static void count(Term term, int[] uses, int weight) {
    if (term instanceof Term.Column column) {
      uses[column.index()] += weight;
    }
    term.arguments().forEach(argument -> count(argument, uses, weight));
  }

  private static int depth(Term term) {
    return 1 + term.arguments().stream().mapToInt(Projections::depth).max().orElse(0);
  }
}
