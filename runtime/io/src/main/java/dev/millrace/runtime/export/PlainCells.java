package dev.millrace.runtime.export;

import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.time.LocalDate;

/**
 * Spells everyday numbers, dates and times as {@link ValueText} does, but straight from their
 * vectors. No format escapes any of their characters.
 */
final class PlainCells {
  private static final int LONG_DIGITS = 18;
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  /** A decimal of up to 15 digits is the shortest spelling of the double that it reads as. */
  private static final double SHORT_DOUBLE_LIMIT = 1e9;

  private static final int SHORT_DOUBLE_SCALE = 6;
  private static final long[] POWERS = new long[LONG_DIGITS + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private PlainCells() {}

  /** Adds a value that is not null, unless it is of another kind. Quotes go around times. */
  static boolean add(TextBuffer out, Type.Kind kind, Vector column, int row, boolean quotes) {
    if (column instanceof LongVector longs) {
      long value = longs.values()[row];
      if (kind == Type.Kind.LONG) {
        out.addNumber(value);
        return true;
      }
      return column.type() instanceof Type.Decimal decimal
          ? addDecimal(out, value, decimal.scale())
          : addTime(
              out,
              kind,
              Math.floorDiv(value, Micros.PER_DAY),
              Math.floorMod(value, Micros.PER_DAY),
              quotes);
    } else if (column instanceof IntVector ints) {
      if (kind == Type.Kind.DATE) {
        return addTime(out, kind, ints.values()[row], 0, quotes);
      }
      out.addNumber(ints.values()[row]);
      return true;
    }
    return kind == Type.Kind.DOUBLE && addDouble(out, ((DoubleVector) column).values()[row]);
  }

  private static boolean addDouble(TextBuffer out, double value) {
    int scale = SHORT_DOUBLE_SCALE;
    long unscaled = Math.round(value * POWERS[scale]);
    // Unlike ==, this tells -0.0 from 0.0.
    if (Math.abs(value) >= SHORT_DOUBLE_LIMIT
        || Double.compare((double) unscaled / POWERS[scale], value) != 0) {
      return false;
    }
    for (; scale > 1 && unscaled % 10 == 0; scale--) {
      unscaled /= 10;
    }
    return addDecimal(out, unscaled, scale);
  }

  private static boolean addDecimal(TextBuffer out, long unscaled, int scale) {
    if (scale > LONG_DIGITS || unscaled == Long.MIN_VALUE) {
      return false;
    }
    if (unscaled < 0) {
      out.add('-');
    }
    long whole = Math.abs(unscaled) / POWERS[scale];
    out.addNumber(whole);
    if (scale > 0) {
      out.add('.');
      out.addDigits(Math.abs(unscaled) - whole * POWERS[scale], scale);
    }
    return true;
  }

  private static boolean addTime(
      TextBuffer out, Type.Kind kind, long day, long micros, boolean quotes) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    if (quotes) {
      out.add('"');
    }
    out.addDigits(date.getYear(), 4);
    addPart(out, '-', date.getMonthValue(), 2);
    addPart(out, '-', date.getDayOfMonth(), 2);
    if (kind != Type.Kind.DATE) {
      long seconds = micros / Micros.PER_SECOND;
      addPart(out, 'T', seconds / 3600, 2);
      addPart(out, ':', seconds / 60 % 60, 2);
      addPart(out, ':', seconds % 60, 2);
      addPart(out, '.', micros % Micros.PER_SECOND, 6);
    }
    if (kind == Type.Kind.TIMESTAMP) {
      out.add('Z');
    }
    if (quotes) {
      out.add('"');
    }
    return true;
  }

  private static void addPart(TextBuffer out, char before, long value, int digits) {
    out.add(before);
    out.addDigits(value, digits);
  }
}
