package dev.millrace.runtime.source.column;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Amount;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.DateText;
import dev.millrace.runtime.source.value.DecimalMark;
import dev.millrace.runtime.source.value.NullWords;
import dev.millrace.runtime.source.value.NumberText;
import dev.millrace.runtime.source.value.TextValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns one column's written values into vectors, a batch at a time. Used by one thread. */
public final class ColumnReader {
  private static final int FIRST_CAPACITY = 64;

  private final Column column;
  private final Type.Kind kind;
  private final SourceOptions options;

  /** A declared type takes 007 for 7. An inferred one must not, as the user never said so. */
  private final boolean declared;

  private final boolean hasNullWords;
  private final boolean hasOwnFormat;
  private final NumberText number = new NumberText();
  private final DateText date;
  private final @Nullable TextValues texts;
  private VectorBuilder values;

  public ColumnReader(Column column, SourceOptions options) {
    this.column = column;
    this.kind = column.type().kind();
    this.options = options;
    this.declared = options.schema().contains(column.name());
    this.hasNullWords = !options.nullValues().isEmpty();
    this.hasOwnFormat = options.dateFormat() != null || options.timestampFormat() != null;
    this.date =
        new DateText(
            options.dateFormat(),
            options.timestampFormat(),
            declared ? DateText.Nanoseconds.CUT : DateText.Nanoseconds.REFUSE);
    this.texts = kind == Type.Kind.STRING ? new TextValues() : null;
    this.values = new VectorBuilder(column.type(), FIRST_CAPACITY);
  }

  public Column column() {
    return column;
  }

  public void addNull() {
    if (texts == null) {
      values.addNull();
    } else {
      texts.addNull();
    }
  }

  /** Adds a Java value to a column that is not text. */
  public void addValue(Object value) {
    values.add(value);
  }

  public boolean add(String text) {
    return add(text.toCharArray(), 0, text.length());
  }

  /** Adds the value, unless the column's type cannot hold it exactly. */
  public boolean add(char[] text, int from, int to) {
    if (hasNullWords) {
      return addAnySpelling(text, from, to);
    } else if (texts != null) {
      return texts.add(text, from, to);
    }
    return (kind == Type.Kind.DATE
            ? addIsoDay(text, from, to)
            : addPlainNumber(text, from, to, column.mark()))
        || addAnySpelling(text, from, to);
  }

  private boolean addIsoDay(char[] text, int from, int to) {
    int day = hasOwnFormat ? DateText.NO_DAY : DateText.isoDay(text, from, to);
    if (day != DateText.NO_DAY) {
      values.addInt(day);
    }
    return day != DateText.NO_DAY;
  }

  /**
   * Adds a number such as 12 or -0.5, which make up nearly all of a large file, or else nothing.
   */
  private boolean addPlainNumber(char[] text, int from, int to, DecimalMark mark) {
    if ((kind != Type.Kind.LONG && kind != Type.Kind.DOUBLE)
        || from == to
        || to - from > NumberText.DOUBLE_DIGITS) {
      return false;
    }
    int first = text[from] == '-' ? from + 1 : from;
    int point = to;
    long unscaled = 0;
    for (int at = first; at < to; at++) {
      char character = text[at];
      if (Chars.isDigit(character)) {
        unscaled = unscaled * 10 + (character - '0');
      } else if (character == mark.mark && point == to && at < to - 1 && kind == Type.Kind.DOUBLE) {
        point = at;
      } else {
        return false;
      }
    }
    if (point == first || (text[first] == '0' && point > first + 1)) {
      return false;
    } else if (kind == Type.Kind.LONG) {
      values.addLong(first == from ? unscaled : -unscaled);
    } else {
      double magnitude = NumberText.quotient(unscaled, Math.max(0, to - point - 1));
      values.addDouble(first == from ? magnitude : -magnitude);
    }
    return true;
  }

  private boolean addAnySpelling(char[] text, int cellFrom, int cellTo) {
    int from = Chars.start(text, cellFrom, cellTo);
    int to = Chars.end(text, from, cellTo);
    if ((hasNullWords && options.isNullWord(text, from, to))
        || (texts == null && kind != Type.Kind.BINARY && meansNull(text, from, to))) {
      addNull();
      return true;
    }
    return switch (kind) {
      case STRING -> requireNonNull(texts).add(text, cellFrom, cellTo);
      case LONG, INT, SHORT, BYTE, DECIMAL, DOUBLE, FLOAT ->
          addNumber(text, from, to, column.mark(), declared);
      case DATE, TIMESTAMP, TIMESTAMP_NTZ -> date.scan(text, from, to, column.order()) && addTime();
      case BOOLEAN -> addBoolean(text, from, to);
      case BINARY -> addBase64(new String(text, from, to - from));
      case ARRAY, STRUCT, MAP, NULL -> false;
    };
  }

  private boolean meansNull(char[] text, int from, int to) {
    return from == to
        || NullWords.isNull(text, from, to)
        || (!kind.isFloating() && to - from == 3 && Chars.spell(text, from, to, "nan"));
  }

  /** The values added since the last batch was taken. */
  public int size() {
    return texts == null ? values.size() : texts.size();
  }

  /** As {@link #add}, for a number in JSON's own spelling. */
  public boolean addJsonNumber(char[] text, int from, int to) {
    return (kind.isNumeric() && !(hasNullWords && options.isNullWord(text, from, to)))
        ? addPlainNumber(text, from, to, DecimalMark.UNKNOWN)
            || addNumber(text, from, to, DecimalMark.UNKNOWN, true)
        : add(text, from, to);
  }

  /** As {@link #add}, for JSON's other values. Blank text is a value there, and no empty cell. */
  public boolean addJsonText(char[] text, int from, int to) {
    boolean wouldBeLost =
        texts == null
            && !declared
            && Chars.start(text, from, to) == to
            && !options.isNullWord(text, from, to);
    return !wouldBeLost && add(text, from, to);
  }

  /** As {@link #add}, for a database's value. A database has nulls, so no word stands for one. */
  public boolean addStored(String value) {
    char[] text = value.toCharArray();
    boolean wouldBeLost =
        texts == null
            && !declared
            && kind != Type.Kind.BINARY
            && meansNull(text, 0, text.length)
            && !options.isNullWord(text, 0, text.length);
    return !wouldBeLost && add(text, 0, text.length);
  }

  /** Whether the value is such as 1.234, and nothing has shown the column's decimal mark. */
  public boolean isUnclear(char[] text, int cellFrom, int cellTo) {
    int to = Chars.end(text, cellFrom, cellTo);
    return column.mark() == DecimalMark.UNKNOWN
        && to - cellFrom > 4
        && text[to - 4] == '.'
        && kind.isNumeric()
        && number.scan(text, Chars.start(text, cellFrom, to), to, DecimalMark.COMMA)
        && !options.isNullWord(text, Chars.start(text, cellFrom, to), to);
  }

  private boolean addNumber(char[] text, int from, int to, DecimalMark mark, boolean takesCodes) {
    if (!number.scan(text, from, to, mark) && !scanAmount(Amount.parse(text, from, to), mark)) {
      Double notFinite = kind.isFloating() ? NumberText.notFinite(text, from, to) : null;
      if (notFinite != null) {
        values.addDouble(notFinite);
      }
      return notFinite != null;
    } else if (number.isCode() && !takesCodes) {
      return false;
    } else if (kind == Type.Kind.DOUBLE) {
      double value = number.toDouble();
      values.addDouble(value);
      return declared ? Double.isFinite(value) : number.fitsDouble();
    } else if (kind == Type.Kind.FLOAT) {
      float value = number.toFloat();
      values.addDouble(value);
      return Float.isFinite(value);
    }
    try {
      return column.type() instanceof Type.Decimal decimal
          ? addDecimal(decimal)
          : addWhole(
              number.isShortAt(0) ? number.toUnscaled(0) : number.toDecimal().longValueExact());
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private boolean scanAmount(@Nullable Amount amount, DecimalMark mark) {
    return amount != null
        && (declared || Amount.isAmong(column.currency(), amount.currency()))
        && !(mark == DecimalMark.UNKNOWN && amount.dependsOnMark())
        && number.scan(amount.plain().toCharArray(), 0, amount.plain().length(), mark);
  }

  private boolean addWhole(long value) {
    if (kind == Type.Kind.LONG) {
      values.addLong(value);
      return true;
    }
    values.addInt((int) value);
    return value
        == (kind == Type.Kind.INT
            ? (int) value
            : kind == Type.Kind.SHORT ? (short) value : (byte) value);
  }

  private boolean addDecimal(Type.Decimal type) {
    if (number.isShortAt(type.scale())) {
      long unscaled = number.toUnscaled(type.scale());
      values.addLong(unscaled);
      return NumberText.hasAtMost(type.precision(), unscaled);
    }
    BigDecimal value = number.toDecimal().setScale(type.scale(), RoundingMode.UNNECESSARY);
    values.add(value);
    return value.precision() <= type.precision();
  }

  private boolean addTime() {
    if (kind == Type.Kind.DATE) {
      values.addInt(date.epochDay());
      return date.isWholeDay();
    }
    values.addLong(date.micros());
    boolean instant = date.kind() == DateText.Kind.INSTANT;
    return kind == Type.Kind.TIMESTAMP ? instant || declared : !instant;
  }

  private boolean addBoolean(char[] text, int from, int to) {
    boolean value = Chars.spell(text, from, to, "true");
    if (value || Chars.spell(text, from, to, "false")) {
      values.addBoolean(value);
      return true;
    }
    String word = new String(text, from, to - from).toLowerCase(Locale.ROOT);
    value = List.of("t", "y", "yes", "1").contains(word);
    values.addBoolean(value);
    return declared && (value || List.of("f", "n", "no", "0").contains(word));
  }

  private boolean addBase64(String text) {
    try {
      values.add(Base64.getDecoder().decode(text));
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** The values added since the last call. */
  public Vector take() {
    if (texts != null) {
      return texts.take();
    }
    Vector taken = values.build();
    values = new VectorBuilder(column.type(), taken.size());
    return taken;
  }

  /** Says that a value does not fit, and the way out. */
  public String misfit(String value) {
    String problem = "column '" + column.name() + "': " + SourceException.quote(value);
    if (kind == Type.Kind.STRING) {
      return problem + " has half of a surrogate pair, which is no character.";
    }
    String spelling =
        kind.isNumeric()
            ? ", its decimal mark in 'decimalMark'"
            : kind == Type.Kind.DATE
                ? ", its pattern in 'dateFormat'"
                : kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMP_NTZ
                    ? ", its pattern in 'timestampFormat'"
                    : "";
    return problem
        + " does not fit the type "
        + column.type()
        + (declared
            ? ". Correct the value, or give another type"
            : ", which earlier values gave the column. Give the column's type")
        + " in the option 'schema'"
        + spelling
        + ", or words for null in 'nullValues'.";
  }
}
