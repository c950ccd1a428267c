package dev.millrace.api.optimize;

import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.Numbers;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes the constants that conditions commonly hold, such as a date plus 90 days. As calls they
 * would count as able to fail, and keep their condition above every join.
 */
final class ConstantFolding {
  private static final int LAST_YEAR = 9999;
  private static final Pattern PLAIN_TIMESTAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d)?");

  private ConstantFolding() {}

  /** A call on constants as its value, where that is sure; any other term as it is. */
  static Term fold(Term term) {
    if (!(term instanceof Term.Call call)) {
      return term;
    }
    List<Object> values = new ArrayList<>();
    for (Term argument : call.arguments()) {
      if (!(argument instanceof Term.Literal literal) || literal.value() == null) {
        return term;
      }
      values.add(literal.value());
    }
    try {
      Object value = value(call, values);
      return value == null ? term : new Term.Literal(value, call.type());
    } catch (DateTimeException leftToTheEngine) {
      return term;
    }
  }

  private static @Nullable Object value(Term.Call call, List<Object> values) {
    return switch (call.function()) {
      case ADD -> exact(values, BigDecimal::add, call.type());
      case SUBTRACT -> exact(values, BigDecimal::subtract, call.type());
      case MULTIPLY -> exact(values, BigDecimal::multiply, call.type());
      case NEGATE -> exact(List.of(0, values.get(0)), BigDecimal::subtract, call.type());
      case DATE_ADD -> ordinary(((LocalDate) values.get(0)).plusDays((Integer) values.get(1)));
      case ADD_MONTHS -> ordinary(((LocalDate) values.get(0)).plusMonths((Integer) values.get(1)));
      case TIMESTAMP_ADD ->
          moment(utc(values.get(0)).plus((Long) values.get(1), ChronoUnit.MICROS), call.type());
      case CAST -> cast(call.arguments().get(0), values.get(0), call.type());
      default -> null;
    };
  }

  private static @Nullable Object exact(
      List<Object> values, BinaryOperator<BigDecimal> operator, Type type) {
    return type.kind().isFloating()
        ? null
        : Numbers.exactly(
            operator.apply(
                new BigDecimal(values.get(0).toString()), new BigDecimal(values.get(1).toString())),
            type);
  }

  private static @Nullable Object cast(Term literal, Object value, Type type) {
    if (value instanceof String text && PLAIN_TIMESTAMP.matcher(text).matches()) {
      return moment(
          text.contains(" ")
              ? LocalDateTime.parse(text.replace(' ', 'T'))
              : utc(LocalDate.parse(text)),
          type);
    }
    if (value instanceof Temporal) {
      return moment(utc(value), type);
    }
    return Casts.to(literal, type) instanceof Term.Literal converted ? converted.value() : null;
  }

  private static LocalDateTime utc(Object moment) {
    if (moment instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return moment instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
        : (LocalDateTime) moment;
  }

  private static @Nullable Object moment(LocalDateTime utc, Type type) {
    if (ordinary(utc.toLocalDate()) == null) {
      return null;
    }
    return switch (type.kind()) {
      case DATE -> utc.toLocalDate();
      case TIMESTAMP -> utc.toInstant(ZoneOffset.UTC);
      case TIMESTAMP_NTZ -> utc;
      default -> null;
    };
  }

  private static @Nullable LocalDate ordinary(LocalDate date) {
    return date.getYear() >= 1 && date.getYear() <= LAST_YEAR ? date : null;
  }
}
