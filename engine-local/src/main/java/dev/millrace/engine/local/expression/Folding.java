package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Works out, ahead of the rows, the parts of a term that do not depend on them. */
final class Folding {
  private static final Batch ONE_ROW = new Batch(1, List.of());

  private Folding() {}

  static Term fold(Term term) {
    if (term instanceof Term.Lambda lambda) {
      return new Term.Lambda(lambda.name(), lambda.body(), foldArguments(term), lambda.type());
    }
    if (!(term instanceof Term.Call call)) {
      return term;
    }
    Term.Call folded = new Term.Call(call.function(), foldArguments(term), call.type());
    if (!folded.arguments().stream().allMatch(Term.Literal.class::isInstance)) {
      return alignScales(folded);
    }
    try {
      return new Term.Literal(
          TermCompiler.ROWS.compile(folded).evaluate(ONE_ROW).get(0), call.type());
    } catch (DataException failsOnlyIfARowNeedsIt) {
      return folded;
    }
  }

  private static List<Term> foldArguments(Term term) {
    return term.arguments().stream().map(Folding::fold).toList();
  }

  /** Gives a decimal literal its partner's scale, which saves rescaling it in every batch. */
  private static Term.Call alignScales(Term.Call call) {
    return switch (call.function()) {
      case ADD, SUBTRACT, EQ, NE, LT, LE, GT, GE -> {
        Term left = call.arguments().get(0);
        Term right = call.arguments().get(1);
        yield new Term.Call(
            call.function(),
            List.of(atScaleOf(right.type(), left), atScaleOf(left.type(), right)),
            call.type());
      }
      default -> call;
    };
  }

  private static Term atScaleOf(Type partner, Term term) {
    if (term instanceof Term.Literal literal
        && literal.value() instanceof BigDecimal value
        && partner instanceof Type.Decimal decimal
        && decimal.scale() > value.scale()) {
      BigDecimal aligned = value.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
      if (aligned.precision() <= Type.Decimal.MAX_PRECISION) {
        return new Term.Literal(aligned, Type.decimal(Type.Decimal.MAX_PRECISION, decimal.scale()));
      }
    }
    return term;
  }
}
