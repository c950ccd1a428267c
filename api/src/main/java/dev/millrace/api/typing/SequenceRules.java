package dev.millrace.api.typing;

import static dev.millrace.api.plan.ScalarFunction.ADD;
import static dev.millrace.api.plan.ScalarFunction.ADD_MONTHS;
import static dev.millrace.api.plan.ScalarFunction.CASE;
import static dev.millrace.api.plan.ScalarFunction.DATE_ADD;
import static dev.millrace.api.plan.ScalarFunction.DATE_DIFF;
import static dev.millrace.api.plan.ScalarFunction.FILTER;
import static dev.millrace.api.plan.ScalarFunction.LE;
import static dev.millrace.api.plan.ScalarFunction.MONTH;
import static dev.millrace.api.plan.ScalarFunction.MULTIPLY;
import static dev.millrace.api.plan.ScalarFunction.SEQUENCE;
import static dev.millrace.api.plan.ScalarFunction.SIGNUM;
import static dev.millrace.api.plan.ScalarFunction.SUBTRACT;
import static dev.millrace.api.plan.ScalarFunction.TIMESTAMP_ADD;
import static dev.millrace.api.plan.ScalarFunction.TRANSFORM;
import static dev.millrace.api.plan.ScalarFunction.UNIX_MICROS;
import static dev.millrace.api.plan.ScalarFunction.YEAR;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sequences. Those of dates and timestamps are computed from one of whole numbers. */
final class SequenceRules {
  private static final Map<String, Integer> MONTHS = Map.of("month", 1, "quarter", 3, "year", 12);
  private static final Map<String, Integer> DAYS = Map.of("day", 1, "week", 7);

  private SequenceRules() {}

  /** A start and a stop, perhaps a step, and perhaps the step's literal unit. */
  static Term of(List<Term> arguments) {
    List<Term> ends = Widening.unify(arguments.subList(0, 2));
    Term start = ends.get(0);
    Term stop = ends.get(1);
    if (!start.type().kind().isIntegral() && !Widening.isMoment(start.type())) {
      throw Operands.mismatch(start, "a whole number, a date or a timestamp");
    }
    Term step =
        arguments.size() > 2
            ? arguments.get(2)
            : Calls.of(
                CASE, Calls.of(LE, start, stop), number(1, start.type()), number(-1, start.type()));
    if (!step.type().kind().isIntegral() && !step.type().equals(Type.NULL)) {
      throw Operands.mismatch(step, "a whole number");
    }
    if (start.type().kind().isIntegral()) {
      if (arguments.size() > 3) {
        throw Operands.mismatch(start, "a date or a timestamp");
      }
      return numbers(start, stop, step);
    }
    String unit =
        arguments.size() > 3
            ? Operands.constant(arguments.get(3), String.class).toLowerCase(Locale.ROOT)
            : "day";
    return start.type().equals(Type.DATE)
        ? dates(start, stop, step, unit)
        : timestamps(start, stop, step, unit);
  }

  private static Term numbers(Term start, Term stop, Term step) {
    List<Term> terms = Widening.unify(List.of(start, stop, step));
    return new Term.Call(SEQUENCE, terms, Type.array(terms.get(0).type()));
  }

  private static Term dates(Term start, Term stop, Term step, String unit) {
    Integer days = DAYS.get(unit);
    if (days != null) {
      Term offsets =
          numbers(number(0, Type.INT), Calls.of(DATE_DIFF, stop, start), times(step, days));
      return ElementRules.each(TRANSFORM, offsets, offset -> Calls.of(DATE_ADD, start, offset));
    }
    Integer months = MONTHS.get(unit);
    if (months == null) {
      throw new SchemaException(
          "'" + unit + "' is not a step between dates; use day, week, month, quarter or year");
    }
    // One month more than needed keeps the direction of two dates within a month.
    Term direction = Casts.to(Calls.of(SIGNUM, Calls.of(DATE_DIFF, stop, start)), Type.INT);
    Term last = Calls.of(ADD, Calls.of(SUBTRACT, monthNumber(stop), monthNumber(start)), direction);
    Term dates =
        ElementRules.each(
            TRANSFORM,
            numbers(number(0, Type.INT), last, times(step, months)),
            offset -> Calls.of(ADD_MONTHS, start, offset));
    return ElementRules.each(
        FILTER,
        dates,
        date ->
            Calls.of(
                CASE,
                Calls.of(LE, start, stop),
                Calls.of(LE, date, stop),
                Calls.of(LE, stop, date)));
  }

  private static Term timestamps(Term start, Term stop, Term step, String unit) {
    Term length = Calls.of(SUBTRACT, Calls.of(UNIX_MICROS, stop), Calls.of(UNIX_MICROS, start));
    Term offsets = numbers(number(0, Type.LONG), length, times(step, TimeUnits.micros(unit)));
    return ElementRules.each(TRANSFORM, offsets, offset -> Calls.of(TIMESTAMP_ADD, start, offset));
  }

  private static Term monthNumber(Term date) {
    return Calls.of(ADD, times(Calls.of(YEAR, date), 12), Calls.of(MONTH, date));
  }

  private static Term times(Term term, long factor) {
    return Calls.of(MULTIPLY, term, new Term.Literal(factor, Type.LONG));
  }

  private static Term number(int value, Type like) {
    return Casts.to(new Term.Literal(value, Type.INT), like.kind().isIntegral() ? like : Type.INT);
  }
}
