package dev.millrace.engine.local.term;

import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** A join condition that a hash table can answer: two terms of one type, one from each side. */
public record Equality(Term left, Term right, boolean nullSafe) {
  /** The condition as an equality of a term over {@code left} and a term over {@code right}. */
  public static Optional<Equality> between(Term condition, BitSet left, BitSet right) {
    boolean nullSafe = Terms.is(condition, ScalarFunction.EQ_NULL_SAFE);
    if (!nullSafe && !Terms.is(condition, ScalarFunction.EQ)) {
      return Optional.empty();
    }
    Term first = condition.arguments().get(0);
    Term second = condition.arguments().get(1);
    if (reads(first, left) && reads(second, right)) {
      return onOneScale(first, second, nullSafe);
    }
    return reads(second, left) && reads(first, right)
        ? onOneScale(second, first, nullSafe)
        : Optional.empty();
  }

  private static boolean reads(Term term, BitSet side) {
    return !term.columns().isEmpty() && Terms.readsOnly(term, side);
  }

  private static Optional<Equality> onOneScale(Term left, Term right, boolean nullSafe) {
    if (!(left.type() instanceof Type.Decimal a && right.type() instanceof Type.Decimal b)
        || a.scale() == b.scale()) {
      return Optional.of(new Equality(left, right, nullSafe));
    }
    int scale = Math.max(a.scale(), b.scale());
    int precision = scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale());
    if (nullSafe && precision > Type.Decimal.MAX_PRECISION) {
      return Optional.empty();
    }
    // A value too large for the common type becomes null, and rightly equals nothing.
    Type common = Type.decimal(Math.min(precision, Type.Decimal.MAX_PRECISION), scale);
    return Optional.of(new Equality(tryCast(left, common), tryCast(right, common), nullSafe));
  }

  private static Term tryCast(Term term, Type type) {
    return new Term.Call(ScalarFunction.TRY_CAST, List.of(term), type);
  }
}
