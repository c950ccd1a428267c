package dev.millrace.sql.function;

import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.Operands;
import java.util.List;
import java.util.Locale;

/**
 * An amount of time. No column has this type, so it can only be added to a date or a timestamp.
 *
 * @param unit month, day, or a shorter one
 */
public record Interval(String unit, Expr amount) {
  public static Interval of(String given, Expr amount) {
    String unit = given.toLowerCase(Locale.ROOT);
    int months = monthsIn(unit);
    if (months > 0) {
      return new Interval("month", months == 1 ? amount : amount.multiply(months));
    }
    return unit.equals("week")
        ? new Interval("day", amount.multiply(7))
        : new Interval(unit.equals("dayofyear") ? "day" : unit, amount);
  }

  /** 0 for a unit of fixed length. */
  public static int monthsIn(String unit) {
    return switch (unit.toLowerCase(Locale.ROOT)) {
      case "year" -> 12;
      case "quarter" -> 3;
      case "month" -> 1;
      default -> 0;
    };
  }

  public Interval negated() {
    return new Interval(
        unit,
        Expressions.literal(amount)
            .map(Term.Literal::value)
            .filter(Integer.class::isInstance)
            .map(value -> lit(-(Integer) value))
            .orElseGet(amount::negate));
  }

  public Interval times(Expr factor) {
    return new Interval(
        unit,
        amount.multiply(
            Expressions.typed(
                texts -> texts.get(0),
                List.of(factor),
                terms -> {
                  if (terms.get(0).type().equals(Type.STRING)) {
                    return Casts.to(terms.get(0), Type.INT);
                  } else if (!terms.get(0).type().kind().isIntegral()) {
                    throw Operands.mismatch(terms.get(0), "an integer");
                  }
                  return terms.get(0);
                })));
  }

  /** A date stays a date, unless the unit is shorter than a day. */
  public Expr addedTo(Expr moment) {
    return Expressions.typed(
        texts -> texts.get(0) + " + INTERVAL " + texts.get(1) + " " + unit.toUpperCase(Locale.ROOT),
        List.of(moment, amount),
        terms -> {
          Expr start = Expressions.expr(terms.get(0));
          Interval bound = new Interval(unit, Expressions.expr(terms.get(1)));
          return Expressions.bind(
              switch (terms.get(0).type().kind()) {
                case DATE -> bound.addedToDate(start);
                case TIMESTAMP, TIMESTAMP_NTZ -> bound.addedToTimestamp(start);
                default -> throw Operands.mismatch(terms.get(0), "a date or a timestamp");
              });
        });
  }

  Expr addedToTimestamp(Expr moment) {
    if (!unit.equals("month")) {
      return Functions.timestampAdd(unit, amount, moment);
    }
    Expr date = Functions.toDate(moment);
    return Functions.timestampAdd(
        "day", Functions.dateDiff(Functions.addMonths(date, amount), date), moment);
  }

  private Expr addedToDate(Expr date) {
    return switch (unit) {
      case "month" -> Functions.addMonths(date, amount);
      case "day" -> Functions.dateAdd(date, amount);
      default -> addedToTimestamp(date);
    };
  }
}
