package dev.millrace.engine.spark.translate;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Translates a chain of projections into few nodes. Hundreds of {@code withColumn} calls are
 * common, and Spark spends time on every column of every node, and stack on every level.
 */
final class Projections {
  private static final int LARGEST_INLINED_TERM = 24;

  /** Past this length, computing a small term twice costs less than another level does. */
  private static final int LONG_CHAIN = 64;

  /** A column that no node computes yet. Its size is 0 if it only passes one on. */
  private record Pending(Expression value, int size, boolean callsLambda) {}

  private final Deque<Plan.Project> chain = new ArrayDeque<>();
  private List<Pending> columns = List.of();

  Projections(Plan.Project top) {
    for (Plan plan = top; plan instanceof Plan.Project project; plan = project.input()) {
      chain.push(project);
    }
  }

  /** The node below the chain. */
  Plan input() {
    return chain.getFirst().input();
  }

  Rows translate(Rows input, Stages stages) {
    Rows rows = restart(input);
    for (Plan.Project project : chain) {
      if (!canInline(project.terms())) {
        rows = restart(stages.shallow(rows.project(values(), project.input().schema().names())));
      }
      TermTranslator terms = new TermTranslator(values());
      columns =
          project.terms().stream()
              .map(term -> new Pending(terms.translate(term), size(term), callsLambda(term)))
              .toList();
    }
    return rows.project(values(), chain.getLast().schema().names());
  }

  private Rows restart(Rows rows) {
    columns = rows.columns().stream().map(column -> new Pending(column, 0, false)).toList();
    return rows;
  }

  private List<Expression> values() {
    return columns.stream().map(Pending::value).toList();
  }

  private boolean canInline(List<Term> terms) {
    int[] uses = new int[columns.size()];
    int[] asOperand = new int[columns.size()];
    for (Term term : terms) {
      count(term, uses);
      term.arguments().forEach(argument -> count(argument, asOperand));
    }
    return IntStream.range(0, uses.length)
        .allMatch(i -> canInline(columns.get(i), uses[i], asOperand[i] > 0));
  }

  private boolean canInline(Pending column, int uses, boolean asOperand) {
    boolean small = column.size() < LARGEST_INLINED_TERM;
    if (uses <= 1) {
      return small || !asOperand;
    }
    return column.size() == 0 || (small && chain.size() > LONG_CHAIN && !column.callsLambda());
  }

  private static void count(Term term, int[] uses) {
    if (term instanceof Term.Column column) {
      uses[column.index()]++;
    }
    term.arguments().forEach(argument -> count(argument, uses));
  }

  private int size(Term term) {
    if (term instanceof Term.Column column) {
      return columns.get(column.index()).size();
    }
    return 1 + term.arguments().stream().mapToInt(this::size).sum();
  }

  private boolean callsLambda(Term term) {
    if (term instanceof Term.Column column) {
      return columns.get(column.index()).callsLambda();
    }
    return term instanceof Term.Lambda || term.arguments().stream().anyMatch(this::callsLambda);
  }
}
