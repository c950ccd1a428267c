package dev.millrace.api.typing;

import dev.millrace.api.frame.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Moves Java numbers between numeric types without changing them. */
public final class Numbers {
  private Numbers() {}

  /**
   * The number as a value of {@code type}, or null if it does not fit. Floating types take the
   * nearest.
   */
  public static @Nullable Object exactly(Number number, Type type) {
    if (type.kind().isFloating()) {
      return type.equals(Type.FLOAT) ? (Object) number.floatValue() : (Object) number.doubleValue();
    }
    try {
      BigDecimal exact =
          number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
      return switch (type.kind()) {
        case BYTE -> exact.byteValueExact();
        case SHORT -> exact.shortValueExact();
        case INT -> exact.intValueExact();
        case LONG -> exact.longValueExact();
        default -> fitted(exact, (Type.Decimal) type);
      };
    } catch (ArithmeticException | NumberFormatException doesNotFit) {
      return null;
    }
  }

  private static @Nullable BigDecimal fitted(BigDecimal value, Type.Decimal type) {
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY);
    return scaled.precision() <= type.precision() ? scaled : null;
  }
}
