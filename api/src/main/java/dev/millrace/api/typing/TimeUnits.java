package dev.millrace.api.typing;

import dev.millrace.api.frame.SchemaException;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The units of time that have a fixed length. */
public final class TimeUnits {
  private TimeUnits() {}

  public static long micros(String unit) {
    return switch (unit.toLowerCase(Locale.ROOT)) {
      case "microsecond" -> 1;
      case "millisecond" -> TimeUnit.MILLISECONDS.toMicros(1);
      case "second" -> TimeUnit.SECONDS.toMicros(1);
      case "minute" -> TimeUnit.MINUTES.toMicros(1);
      case "hour" -> TimeUnit.HOURS.toMicros(1);
      case "day" -> TimeUnit.DAYS.toMicros(1);
      case "week" -> TimeUnit.DAYS.toMicros(7);
      default ->
          throw new SchemaException(
              "'"
                  + unit
                  + "' is not a unit of fixed length; use week, day, hour, minute, second, millisecond or microsecond, or else addMonths");
    };
  }
}
