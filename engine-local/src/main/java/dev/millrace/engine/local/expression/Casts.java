package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Micros;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Casts of single values. */
enum Casts {
  STRICT,

  /** Null in place of each value, or each element of one, that does not cast. */
  LENIENT;

  private static final double MICROS_PER_SECOND = 1e6;

  static RowFunction of(Term.Call call) {
    Casts mode = call.function() == ScalarFunction.CAST ? STRICT : LENIENT;
    Type from = call.arguments().get(0).type();
    return values -> mode.cast(values[0], from, call.type());
  }

  private @Nullable Object cast(@Nullable Object value, Type from, Type to) {
    if (value == null || from.equals(to)) {
      return value;
    }
    try {
      return convert(value, from, to);
    } catch (Rejection | ArithmeticException failure) {
      if (this == LENIENT) {
        return null;
      }
      throw failure;
    }
  }

  private @Nullable Object convert(Object value, Type from, Type to) {
    if (value instanceof String text) {
      return TextParsers.parse(text, to);
    }
    return switch (to.kind()) {
      case STRING -> TextForms.of(value, from);
      case BOOLEAN -> !Numbers.isZero(value);
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> number(value, to);
      case DATE -> Times.dateTime(value).toLocalDate();
      case TIMESTAMP ->
          Micros.toInstant(
              value instanceof Number seconds ? micros(seconds) : Micros.of(Times.dateTime(value)));
      case TIMESTAMP_NTZ -> Micros.toDateTime(Micros.of(Times.dateTime(value)));
      case ARRAY, STRUCT -> list((List<?>) value, from, to);
      case MAP -> map((Map<?, ?>) value, (Type.MapOf) from, (Type.MapOf) to);
      case BINARY, NULL -> throw new IllegalArgumentException("No cast from " + from + " to " + to);
    };
  }

  private static @Nullable Object number(Object value, Type to) {
    if (value instanceof Boolean flag) {
      return number(flag ? 1 : 0, to);
    }
    if (value instanceof Instant instant) {
      return to.kind().isIntegral()
          ? Numbers.fit(instant.getEpochSecond(), to)
          : to instanceof Type.Decimal
              ? number(BigDecimal.valueOf(Micros.of(instant), 6), to)
              : number((double) Micros.of(instant) / MICROS_PER_SECOND, to);
    }
    if (!(value instanceof Double || value instanceof Float)) {
      return Numbers.convert(Numbers.asDecimal(value), to);
    }
    double number = Numbers.asDouble(value);
    if (to instanceof Type.Decimal decimal) {
      return Double.isFinite(number) ? Numbers.fit(Numbers.asDecimal(value), decimal) : null;
    }
    return to.kind().isFloating() ? Numbers.fit(number, to) : Numbers.fit(truncate(number, to), to);
  }

  private static long truncate(double number, Type to) {
    // 2^63 itself passes, and becomes the greatest long.
    if (Math.abs(number) <= 0x1p63) {
      return (long) number;
    }
    throw Rejection.overflow(to);
  }

  private static long micros(Number seconds) {
    if (seconds instanceof BigDecimal decimal) {
      return decimal.movePointRight(6).round(MathContext.DECIMAL128).longValue();
    }
    if (!(seconds instanceof Double || seconds instanceof Float)) {
      return TimeUnit.SECONDS.toMicros(seconds.longValue());
    }
    if (!Double.isFinite(seconds.doubleValue())) {
      throw Rejection.notA(Type.TIMESTAMP);
    }
    return truncate(seconds.doubleValue() * MICROS_PER_SECOND, Type.TIMESTAMP);
  }

  private Object list(List<?> values, Type from, Type to) {
    List<@Nullable Object> result = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      result.add(cast(values.get(i), Containers.typeAt(from, i), Containers.typeAt(to, i)));
    }
    return result;
  }

  private Object map(Map<?, ?> entries, Type.MapOf from, Type.MapOf to) {
    List<@Nullable Object> flat = new ArrayList<>();
    entries.forEach(
        (key, value) -> {
          flat.add(cast(key, from.key(), to.key()));
          flat.add(cast(value, from.value(), to.value()));
        });
    return Containers.map(flat, to);
  }
}
