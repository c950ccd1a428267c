package dev.millrace.sql.function;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.Operands;
import java.util.List;

/** Functions of numbers. */
enum NumberFunction implements SqlFunction {
  ROUND,
  BROUND,
  LOG,
  PMOD,
  DIV,
  RADIANS,
  DEGREES,
  PI,
  E,
  POSITIVE,
  TRY_DIVIDE,
  TRY_MOD;

  @Override
  public Expr apply(Call call) {
    return switch (this) {
      case ROUND -> Functions.round(call.get(0), call.integer(1, 0));
      case BROUND -> Functions.bround(call.get(0), call.integer(1, 0));
      case LOG ->
          call.size() < 2
              ? Functions.log(call.get(0))
              : Functions.log(call.get(1)).divide(Functions.log(call.get(0)));
      case PMOD -> Functions.pmod(call.get(0), call.get(1));
      case DIV -> quotient(call.get(0), call.get(1));
      case RADIANS -> Functions.radians(call.get(0));
      case DEGREES -> Functions.degrees(call.get(0));
      case PI -> Functions.lit(Math.PI);
      case E -> Functions.lit(Math.E);
      case POSITIVE -> number(call.get(0));
      case TRY_DIVIDE -> Functions.tryDivide(call.get(0), call.get(1));
      case TRY_MOD -> call.get(0).mod(Functions.nullif(call.get(1), 0));
    };
  }

  /** The value as the number that arithmetic takes it for. */
  static Expr number(Expr value) {
    return Expressions.typed(
        texts -> texts.get(0),
        List.of(value),
        terms -> Calls.of(ScalarFunction.NEGATE, terms).arguments().get(0));
  }

  /** The whole quotient, as a long. Taking off the remainder first keeps the division exact. */
  static Expr quotient(Expr dividend, Expr divisor) {
    Expr a = exact(dividend);
    Expr b = exact(divisor);
    return a.minus(a.mod(b)).divide(b).cast(Type.LONG);
  }

  private static Expr exact(Expr number) {
    return Expressions.typed(
        texts -> texts.get(0),
        List.of(number),
        terms -> {
          Term term = terms.get(0);
          if (term.type().kind().isFloating()) {
            throw Operands.mismatch(term, "an integer or a decimal");
          }
          return term.type() instanceof Type.Decimal
              ? term
              : Casts.to(Casts.implicit(term, Type.LONG), Type.decimal(20, 0));
        });
  }
}
