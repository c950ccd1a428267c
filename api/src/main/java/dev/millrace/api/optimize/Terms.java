package dev.millrace.api.optimize;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Takes terms apart and puts them together. */
public final class Terms {
  public static final Term TRUE = new Term.Literal(true, Type.BOOLEAN);

  private Terms() {}

  public static boolean is(Term term, ScalarFunction function) {
    return term instanceof Term.Call call && call.function() == function;
  }

  public static Term condition(ScalarFunction function, Term... arguments) {
    return new Term.Call(function, List.of(arguments), Type.BOOLEAN);
  }

  /** The conditions that must all hold, in the order of evaluation. */
  public static List<Term> conjuncts(Term condition) {
    List<Term> conjuncts = operands(condition, ScalarFunction.AND);
    conjuncts.removeIf(TRUE::equals);
    return conjuncts;
  }

  public static List<Term> disjuncts(Term condition) {
    return operands(condition, ScalarFunction.OR);
  }

  public static Term and(List<Term> conditions) {
    return Calls.combine(ScalarFunction.AND, conditions);
  }

  /** At least one condition. */
  public static Term or(List<Term> conditions) {
    return Calls.combine(ScalarFunction.OR, conditions);
  }

  public static BitSet columns(Collection<Term> terms) {
    BitSet used = new BitSet();
    for (Term term : terms) {
      if (term instanceof Term.Column column) {
        used.set(column.index());
      } else {
        used.or(term.columns());
      }
    }
    return used;
  }

  /** The positions from {@code from} up to {@code to}. */
  public static BitSet span(int from, int to) {
    BitSet positions = new BitSet();
    positions.set(from, to);
    return positions;
  }

  public static boolean readsOnly(Term term, BitSet columns) {
    BitSet others = term.columns();
    others.andNot(columns);
    return others.isEmpty();
  }

  /** The term over an input whose columns have moved. */
  public static Term move(Term term, IntUnaryOperator newPosition) {
    return term.mapColumns(
        column ->
            new Term.Column(newPosition.applyAsInt(column.index()), column.name(), column.type()));
  }

  public static Term shift(Term term, int by) {
    return by == 0 ? term : move(term, index -> index + by);
  }

  /** The term with each column replaced by its definition. */
  public static Term inline(Term term, List<Term> definitions) {
    return term.mapColumns(column -> definitions.get(column.index()));
  }

  /** Moves terms to an input that has only the columns in {@code kept}. */
  public static UnaryOperator<Term> onto(BitSet kept) {
    int[] positions = kept.stream().toArray();
    return term -> move(term, index -> Arrays.binarySearch(positions, index));
  }

  /** The positions that the terms pass on, if none of them computes anything. */
  public static Optional<List<Integer>> asPositions(List<Term> terms) {
    List<Integer> positions = new ArrayList<>(terms.size());
    for (Term term : terms) {
      if (!(term instanceof Term.Column column)) {
        return Optional.empty();
      }
      positions.add(column.index());
    }
    return Optional.of(positions);
  }

  /** Whether the terms pass on every column of an input of this width, in its place. */
  public static boolean areAllColumns(List<Term> terms, int width) {
    return terms.size() == width
        && IntStream.range(0, width)
            .allMatch(i -> terms.get(i) instanceof Term.Column column && column.index() == i);
  }

  public static List<Term> columnsAt(Schema schema, List<Integer> positions) {
    return positions.stream().<Term>map(index -> Term.Column.of(schema, index)).toList();
  }

  public static List<Term> allColumns(Schema schema) {
    return IntStream.range(0, schema.size())
        .<Term>mapToObj(index -> Term.Column.of(schema, index))
        .toList();
  }

  private static List<Term> operands(Term term, ScalarFunction operator) {
    List<Term> operands = new ArrayList<>();
    Deque<Term> pending = new ArrayDeque<>(List.of(term));
    while (!pending.isEmpty()) {
      Term next = pending.pop();
      if (is(next, operator)) {
        pending.push(next.arguments().get(1));
        pending.push(next.arguments().get(0));
      } else {
        operands.add(next);
      }
    }
    return operands;
  }
}
