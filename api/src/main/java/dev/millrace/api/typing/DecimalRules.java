package dev.millrace.api.typing;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Type.Decimal;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;

/** The precision and scale of decimal results. */
final class DecimalRules {
  private static final int MAX = Decimal.MAX_PRECISION;
  private static final int LEAST_KEPT_SCALE = 6;

  private DecimalRules() {}

  /** The decimal that holds every value of an integral or decimal type. */
  static Decimal of(Type type) {
    return switch (type.kind()) {
      case BYTE -> Type.decimal(3, 0);
      case SHORT -> Type.decimal(5, 0);
      case INT -> Type.decimal(10, 0);
      case LONG -> Type.decimal(20, 0);
      default -> (Decimal) type;
    };
  }

  /** As an operand, a whole literal takes only the digits that it has. */
  static Decimal ofOperand(Term term) {
    if (term instanceof Term.Literal literal
        && literal.value() instanceof Number number
        && term.type().kind().isIntegral()
        && !term.type().equals(Type.BYTE)) {
      return Type.decimal(BigDecimal.valueOf(number.longValue()).precision(), 0);
    }
    return of(term.type());
  }

  /** Gives up fraction digits where both do not fit. */
  static Decimal wider(Decimal a, Decimal b) {
    int whole = max(whole(a), whole(b));
    int scale = min(max(a.scale(), b.scale()), MAX - whole);
    return Type.decimal(whole + scale, scale);
  }

  static Decimal arithmetic(ScalarFunction function, Decimal a, Decimal b) {
    int scale = max(a.scale(), b.scale());
    return switch (function) {
      case MULTIPLY -> fitted(whole(a) + whole(b) + 1, a.scale() + b.scale());
      case DIVIDE ->
          fitted(whole(a) + b.scale(), max(LEAST_KEPT_SCALE, a.scale() + b.precision() + 1));
      case REMAINDER -> fitted(min(whole(a), whole(b)), scale);
      default -> fitted(max(whole(a), whole(b)) + 1, scale);
    };
  }

  static Decimal rounded(Decimal type, int digits) {
    if (digits < 0) {
      return bounded(max(whole(type) + 1, 1 - max(digits, -MAX)), 0);
    }
    int scale = min(type.scale(), digits);
    return bounded(whole(type) + 1 + scale, scale);
  }

  static Decimal withoutFraction(Decimal type) {
    return type.scale() == 0 ? type : bounded(whole(type) + 1, 0);
  }

  static Decimal bounded(int precision, int scale) {
    return Type.decimal(min(precision, MAX), min(scale, MAX));
  }

  private static Decimal fitted(int whole, int scale) {
    return whole + scale <= MAX
        ? Type.decimal(whole + scale, scale)
        : Type.decimal(MAX, max(MAX - whole, min(scale, LEAST_KEPT_SCALE)));
  }

  private static int whole(Decimal type) {
    return type.precision() - type.scale();
  }
}
