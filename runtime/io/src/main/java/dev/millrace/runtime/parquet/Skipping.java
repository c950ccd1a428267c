package dev.millrace.runtime.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides from value ranges whether some rows can pass a scan's filters. When unsure, they can. */
final class Skipping {
  private final IntFunction<ValueRange> ranges;

  private Skipping(IntFunction<ValueRange> ranges) {
    this.ranges = ranges;
  }

  static boolean mayMatch(List<Term> filters, IntFunction<ValueRange> ranges) {
    Skipping skipping = new Skipping(ranges);
    return filters.stream().allMatch(filter -> skipping.mayBe(true, filter));
  }

  /** Whether the condition can be {@code wanted}, as opposed to the other value or null. */
  private boolean mayBe(boolean wanted, Term condition) {
    if (!(condition instanceof Term.Call call)) {
      return mayCompare(ScalarFunction.EQ, range(condition), ValueRange.only(wanted));
    }
    List<Term> arguments = call.arguments();
    return switch (call.function()) {
      case NOT -> mayBe(!wanted, arguments.get(0));
      case AND, OR ->
          (call.function() == ScalarFunction.AND) == wanted
              ? arguments.stream().allMatch(argument -> mayBe(wanted, argument))
              : arguments.stream().anyMatch(argument -> mayBe(wanted, argument));
      case IS_NULL, IS_NOT_NULL ->
          (call.function() == ScalarFunction.IS_NULL) == wanted
              ? range(arguments.get(0)).mayHaveNulls()
              : range(arguments.get(0)).mayHaveValues();
      case EQ, NE, LT, LE, GT, GE ->
          mayCompare(
              wanted ? call.function() : opposite(call.function()),
              range(arguments.get(0)),
              range(arguments.get(1)));
      case IN -> {
        ValueRange tested = range(arguments.get(0));
        Stream<ValueRange> choices = arguments.stream().skip(1).map(this::range);
        yield wanted
            ? choices.anyMatch(choice -> mayCompare(ScalarFunction.EQ, tested, choice))
            : choices.allMatch(choice -> mayCompare(ScalarFunction.NE, tested, choice));
      }
      default -> true;
    };
  }

  private ValueRange range(Term term) {
    if (term.type().kind().isNested()) {
      return ValueRange.UNKNOWN;
    }
    if (term instanceof Term.Column column) {
      return ranges.apply(column.index());
    }
    if (term instanceof Term.Literal literal) {
      return ValueRange.only(literal.value());
    }
    if (term instanceof Term.Call call
        && call.function() == ScalarFunction.CAST
        && keepsValue(call.arguments().get(0).type(), call.type())) {
      return range(call.arguments().get(0));
    }
    return ValueRange.UNKNOWN;
  }

  private static boolean keepsValue(Type from, Type to) {
    if (to instanceof Type.Decimal target) {
      return from.kind().isIntegral()
          || (from instanceof Type.Decimal source && source.scale() <= target.scale());
    }
    return from.kind().isIntegral() && to.kind().isIntegral();
  }

  private static ScalarFunction opposite(ScalarFunction comparison) {
    return switch (comparison) {
      case EQ -> ScalarFunction.NE;
      case NE -> ScalarFunction.EQ;
      case LT -> ScalarFunction.GE;
      case LE -> ScalarFunction.GT;
      case GT -> ScalarFunction.LE;
      default -> ScalarFunction.LT;
    };
  }

  private static boolean mayCompare(ScalarFunction comparison, ValueRange left, ValueRange right) {
    if (!left.mayHaveValues() || !right.mayHaveValues()) {
      return false;
    }
    int lowest = order(left.min(), right.max());
    int highest = -order(right.min(), left.max());
    return switch (comparison) {
      case EQ -> lowest <= 0 && highest >= 0;
      case NE -> lowest < 0 || highest > 0;
      case LT -> lowest < 0;
      case LE -> lowest <= 0;
      case GT -> highest > 0;
      default -> highest >= 0;
    };
  }

  /** The sign of a lower bound against an upper one, which is -1 when either is unknown. */
  private static int order(@Nullable Object lower, @Nullable Object upper) {
    return lower == null || upper == null ? -1 : Integer.signum(compare(lower, upper));
  }

  private static int compare(Object left, Object right) {
    if (left instanceof Double || left instanceof Float) {
      // Adding zero makes the two zeros one.
      return Double.compare(
          ((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
    }
    if (left instanceof Number number) {
      return Widening.exact(number).compareTo(Widening.exact((Number) right));
    }
    if (left instanceof LocalDate date) {
      return date.compareTo((LocalDate) right);
    }
    if (left instanceof Instant instant) {
      return instant.compareTo((Instant) right);
    }
    if (left instanceof LocalDateTime dateTime) {
      return dateTime.compareTo((LocalDateTime) right);
    }
    if (left instanceof Boolean flag) {
      return flag.compareTo((Boolean) right);
    }
    return Arrays.compareUnsigned(bytes(left), bytes(right));
  }

  private static byte[] bytes(Object value) {
    return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
  }
}
