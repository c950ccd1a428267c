package dev.millrace.runtime.source.value;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Takes a written number apart. One instance is used for cell after cell, by one thread. */
public final class NumberText {
  private static final int LONG_DIGITS = 18;
  public static final int DOUBLE_DIGITS = 15;
  private static final int PRINTED_DIGITS = 17;
  private static final int PHONE_DIGITS = 7;
  private static final int MAX_EXPONENT_DIGITS = 3;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  /** Below this many long numbers, loading a faster parser takes more time than it saves. */
  private static final int FEW_LONG_NUMBERS = 2000;

  /** Far inside a double's range of exponents. */
  private static final int SAFE_MAGNITUDE = 250;

  private char[] text = {};
  private int end;
  private boolean isJavaSpelling;
  private int longNumbers;
  private int digitsFrom;
  private int digitsTo;
  private boolean negative;

  /** The digits as one number, valid while there are at most {@link #LONG_DIGITS} of them. */
  private long unscaled;

  private int digits;
  private int scale;
  private boolean fraction;
  private boolean code;
  private char thousands;

  /** NaN until it is first asked for. */
  private double magnitude;

  /** Whether the characters are a finite number, which the other methods then describe. */
  public boolean scan(char[] chars, int from, int to, DecimalMark mark) {
    if (to - from > Limits.NUMBER_CHARACTERS) {
      return false;
    }
    text = chars;
    end = to;
    negative = chars[from] == '-' || chars[from] == '\u2212';
    digitsFrom = negative || chars[from] == '+' ? from + 1 : from;
    unscaled = 0;
    digits = 0;
    scale = 0;
    thousands = 0;
    fraction = false;
    magnitude = Double.NaN;
    int at = addDigits(digitsFrom, to);
    code =
        (digits > 1 && chars[digitsFrom] == '0')
            || (chars[from] == '+' && at == to && digits >= PHONE_DIGITS);
    if (at < to && chars[at] != mark.mark) {
      at = addGroups(at, to, mark);
    }
    if (at < to && chars[at] == mark.mark) {
      int last = addDigits(at + 1, to);
      scale = last - at - 1;
      fraction = true;
      code |= scale == 0;
      at = last;
    }
    digitsTo = at;
    isJavaSpelling = thousands == 0 && mark.mark == '.';
    return digits > 0 && (at == to || addExponent(at, to));
  }

  private int addDigits(int from, int to) {
    int at = from;
    long value = unscaled;
    for (; at < to && Chars.isDigit(text[at]); at++) {
      value = value * 10 + (text[at] - '0');
    }
    unscaled = value;
    digits += at - from;
    return at;
  }

  /** Reads groups of three digits, and stops before anything else. */
  private int addGroups(int from, int to, DecimalMark mark) {
    char separator = text[from];
    if (digits == 0
        || digits > 3
        || text[digitsFrom] == '0'
        || (separator != mark.thousands && " \u00a0\u202f'\u2019".indexOf(separator) < 0)) {
      return from;
    }
    thousands = separator;
    int at = from;
    while (at < to && text[at] == separator && addDigits(at + 1, to) == at + 4) {
      at += 4;
    }
    return at;
  }

  private boolean addExponent(int from, int to) {
    boolean signed = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+');
    int first = from + (signed ? 2 : 1);
    if ((text[from] | 0x20) != 'e' || first >= to || to - first > MAX_EXPONENT_DIGITS) {
      return false;
    }
    int exponent = 0;
    for (int at = first; at < to; at++) {
      if (!Chars.isDigit(text[at])) {
        return false;
      }
      exponent = exponent * 10 + (text[at] - '0');
    }
    scale += text[from + 1] == '-' ? exponent : -exponent;
    code |= !fraction && !signed && digits > 1;
    fraction = true;
    return true;
  }

  /** Written with a decimal mark or an exponent. */
  public boolean isFraction() {
    return fraction;
  }

  /** Written as codes are and amounts are not, such as 007, +4930123456 or 231E13. */
  public boolean isCode() {
    return code;
  }

  /** The character between thousands, or zero. */
  public char thousands() {
    return thousands;
  }

  /** Whether the nearest double gives back every digit. */
  public boolean fitsDouble() {
    boolean inRange = digits + Math.abs(scale) <= SAFE_MAGNITUDE;
    if (inRange && (digits <= DOUBLE_DIGITS || isPrintedDouble())) {
      return true;
    } else if (!fraction) {
      return toDecimal().unscaledValue().abs().bitLength() <= 53;
    }
    double value = toDouble();
    if (digits <= LONG_DIGITS && scale >= 0 && scale <= LONG_DIGITS && roundsBack()) {
      return true;
    }
    BigDecimal written = toDecimal().stripTrailingZeros();
    return Double.isFinite(value)
        && (value != 0 || written.signum() == 0)
        && (isPrintedDouble()
            || new BigDecimal(value).round(new MathContext(written.precision())).compareTo(written)
                == 0
            || BigDecimal.valueOf(value).compareTo(written) == 0);
  }

  /**
   * The usual case without a BigDecimal. A product and its rounding error add up to the exact one.
   */
  private boolean roundsBack() {
    double power = (double) POWERS[scale];
    double product = magnitude * power;
    double error = Math.fma(magnitude, power, -product);
    return Math.abs((double) (unscaled - (long) product) - (product - Math.floor(product)) - error)
        < 0.5;
  }

  /** Programs print a double with more digits than it keeps, and differ in the last of them. */
  private boolean isPrintedDouble() {
    int significant = digits;
    for (int at = digitsFrom; at < digitsTo && text[at] <= '0'; at++) {
      significant -= text[at] == '0' ? 1 : 0;
    }
    return digitsTo < end
        ? significant <= PRINTED_DIGITS + 2
        : significant <= PRINTED_DIGITS && scale > PRINTED_DIGITS / 2;
  }

  /** The digits before the decimal mark, once any exponent is applied. */
  public int wholeDigits() {
    return Math.max(0, digits - scale);
  }

  public int fractionDigits() {
    return Math.max(0, scale);
  }

  /** Whether {@link #toUnscaled} can give the number with that many digits after the mark. */
  public boolean isShortAt(int wantedScale) {
    return scale <= wantedScale && digits + wantedScale - scale <= LONG_DIGITS;
  }

  public long toUnscaled(int wantedScale) {
    return (negative ? -unscaled : unscaled) * POWERS[wantedScale - scale];
  }

  public static boolean hasAtMost(int precision, long unscaled) {
    return precision > LONG_DIGITS || Math.abs(unscaled) < POWERS[precision];
  }

  public double toDouble() {
    if (Double.isNaN(magnitude)) {
      magnitude =
          digits <= DOUBLE_DIGITS && scale >= 0 && scale <= LONG_DIGITS
              ? quotient(unscaled, scale)
              : parseMagnitude();
    }
    return negative ? -magnitude : magnitude;
  }

  /** Up to {@link #DOUBLE_DIGITS} digits are exact, so this rounds once, as parsing would. */
  public static double quotient(long unscaled, int scale) {
    return (double) unscaled / (double) POWERS[scale];
  }

  private double parseMagnitude() {
    if (longNumbers < FEW_LONG_NUMBERS) {
      longNumbers++;
      return Double.parseDouble(magnitude());
    }
    return isJavaSpelling
        ? NumberInput.parseDouble(text, digitsFrom, end - digitsFrom, true)
        : NumberInput.parseDouble(magnitude(), true);
  }

  public float toFloat() {
    float size = Float.parseFloat(magnitude());
    return negative ? -size : size;
  }

  public BigDecimal toDecimal() {
    BigDecimal size = new BigDecimal(magnitude());
    return negative ? size.negate() : size;
  }

  private String magnitude() {
    StringBuilder plain = new StringBuilder(digits + 6);
    for (int at = digitsFrom; at < digitsTo; at++) {
      if (Chars.isDigit(text[at])) {
        plain.append(text[at]);
      }
    }
    return plain.append('E').append(-scale).toString();
  }

  /** NaN or an infinity, if the characters spell one. */
  public static @Nullable Double notFinite(char[] chars, int from, int to) {
    if (Chars.equal(chars, from, to, "NaN") || Chars.equal(chars, from, to, "nan")) {
      return Double.NaN;
    }
    int start = chars[from] == '-' || chars[from] == '+' ? from + 1 : from;
    if (Chars.spell(chars, start, to, "inf") || Chars.spell(chars, start, to, "infinity")) {
      return chars[from] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return null;
  }
}
