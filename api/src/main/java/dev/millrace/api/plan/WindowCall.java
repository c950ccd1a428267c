package dev.millrace.api.plan;

import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** One column that a {@link Plan.Window} adds. */
public sealed interface WindowCall {
  Type type();

  /** What the call reads, apart from its window's keys. */
  List<Term> terms();

  /**
   * This call with each of its {@link #terms} replaced by one of the same type, and a literal by a
   * literal.
   */
  WindowCall mapTerms(UnaryOperator<Term> change);

  /** A position in the partition's order, from 1. */
  enum Ranking implements WindowCall {
    ROW_NUMBER,
    RANK,
    DENSE_RANK;

    @Override
    public Type type() {
      return Type.INT;
    }

    @Override
    public List<Term> terms() {
      return List.of();
    }

    @Override
    public WindowCall mapTerms(UnaryOperator<Term> change) {
      return this;
    }
  }

  /** The row's bucket, from 1, with the larger buckets first. */
  record Ntile(int buckets) implements WindowCall {
    @Override
    public Type type() {
      return Type.INT;
    }

    @Override
    public List<Term> terms() {
      return List.of();
    }

    @Override
    public WindowCall mapTerms(UnaryOperator<Term> change) {
      return this;
    }
  }

  /**
   * {@code value} at {@code rows} rows ahead, or behind when negative. Outside the partition it is
   * {@code fallback}.
   */
  record Shift(Term value, int rows, Term.Literal fallback) implements WindowCall {
    @Override
    public Type type() {
      return value.type();
    }

    @Override
    public List<Term> terms() {
      return List.of(value, fallback);
    }

    @Override
    public WindowCall mapTerms(UnaryOperator<Term> change) {
      return new Shift(change.apply(value), rows, (Term.Literal) change.apply(fallback));
    }
  }

  /**
   * An aggregate over the frame from {@code start} to {@code end}, both inclusive and relative to
   * the current row, which is 0. A range frame with other bounds than 0 and the unbounded ones has
   * one order key, of a numeric type or a date, whose bounds count days.
   */
  record Framed(AggregateCall aggregate, Unit unit, long start, long end) implements WindowCall {
    public static final long UNBOUNDED_PRECEDING = Long.MIN_VALUE;
    public static final long UNBOUNDED_FOLLOWING = Long.MAX_VALUE;

    @Override
    public Type type() {
      return aggregate.type();
    }

    @Override
    public List<Term> terms() {
      return aggregate.terms();
    }

    @Override
    public WindowCall mapTerms(UnaryOperator<Term> change) {
      return new Framed(aggregate.mapTerms(change), unit, start, end);
    }
  }

  /** What a frame's bounds count. */
  enum Unit {
    ROWS,
    RANGE
  }
}
