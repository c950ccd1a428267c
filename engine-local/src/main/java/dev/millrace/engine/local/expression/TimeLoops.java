package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Parts of dates and timestamps. */
final class TimeLoops {
  private TimeLoops() {}

  static UnaryOperator<Vector> datePart(ToIntFunction<LocalDate> part) {
    return dates -> {
      int[] days = ((IntVector) dates).values();
      int[] parts = new int[dates.size()];
      for (int row = 0; row < parts.length; row++) {
        parts[row] = part.applyAsInt(LocalDate.ofEpochDay(days[row]));
      }
      return new IntVector(Type.INT, parts.length, parts, dates.nulls());
    };
  }

  static UnaryOperator<Vector> timePart(TimeUnit unit, int perCycle) {
    long length = unit.toMicros(1);
    return timestamps -> {
      long[] micros = ((LongVector) timestamps).values();
      int[] parts = new int[timestamps.size()];
      for (int row = 0; row < parts.length; row++) {
        parts[row] = Math.floorMod(Math.floorDiv(micros[row], length), perCycle);
      }
      return new IntVector(Type.INT, parts.length, parts, timestamps.nulls());
    };
  }
}
