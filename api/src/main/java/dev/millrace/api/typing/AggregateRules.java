package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.Term;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type rule of every aggregate. */
public final class AggregateRules {
  private static final int SUM_DIGITS = 10;
  private static final int AVERAGE_DIGITS = 4;

  private AggregateRules() {}

  public static AggregateCall of(
      AggregateFunction function, List<Term> given, @Nullable Term filter) {
    List<Term> arguments = arguments(function, given);
    return new AggregateCall(function, arguments, filter, result(function, arguments));
  }

  private static List<Term> arguments(AggregateFunction function, List<Term> given) {
    return switch (function) {
      case COUNT -> given;
      case COUNT_DISTINCT, MIN, MAX, MIN_BY, MAX_BY, COLLECT_LIST, COLLECT_SET ->
          given.stream().map(Operands::comparable).toList();
      case SUM -> List.of(Operands.wideNumber(given.get(0)));
      case AVG -> given.get(0).type() instanceof Type.Decimal ? given : doubles(given);
      case STDDEV_SAMP, STDDEV_POP, VAR_SAMP, VAR_POP, CORR -> doubles(given);
      case MODE -> {
        Type type = given.get(0).type();
        if (type.kind().isNested() || type.equals(Type.BINARY)) {
          throw Operands.mismatch(given.get(0), "a number, text, a boolean, a date or a timestamp");
        }
        yield given;
      }
      case LISTAGG ->
          Stream.concat(
                  Stream.of(Casts.implicit(given.get(0), Type.STRING)),
                  given.stream().skip(1).map(Operands::comparable))
              .toList();
      case PERCENTILE -> {
        double fraction = Operands.constant(given.get(1), Double.class);
        if (!(fraction >= 0 && fraction <= 1)) {
          throw new SchemaException("a percentile is from 0 to 1, not " + fraction);
        }
        yield doubles(given);
      }
    };
  }

  private static Type result(AggregateFunction function, List<Term> arguments) {
    Type type = arguments.isEmpty() ? Type.NULL : arguments.get(0).type();
    return switch (function) {
      case COUNT, COUNT_DISTINCT -> Type.LONG;
      case SUM -> grown(type, SUM_DIGITS, 0);
      case AVG -> grown(type, AVERAGE_DIGITS, AVERAGE_DIGITS);
      case MIN,
          MAX,
          MIN_BY,
          MAX_BY,
          STDDEV_SAMP,
          STDDEV_POP,
          VAR_SAMP,
          VAR_POP,
          PERCENTILE,
          MODE,
          CORR,
          LISTAGG ->
          type;
      case COLLECT_LIST, COLLECT_SET -> Type.array(type);
    };
  }

  private static Type grown(Type type, int precision, int scale) {
    return type instanceof Type.Decimal decimal
        ? DecimalRules.bounded(decimal.precision() + precision, decimal.scale() + scale)
        : type;
  }

  private static List<Term> doubles(List<Term> terms) {
    return terms.stream().map(term -> Casts.to(Operands.number(term), Type.DOUBLE)).toList();
  }
}
