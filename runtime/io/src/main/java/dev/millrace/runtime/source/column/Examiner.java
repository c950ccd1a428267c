package dev.millrace.runtime.source.column;

import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Amount;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DateText;
import dev.millrace.runtime.source.value.DecimalMark;
import dev.millrace.runtime.source.value.NullWords;
import dev.millrace.runtime.source.value.NumberText;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notes what each written value could be. Used by one thread. */
public final class Examiner {
  private static final Pattern LIST = Pattern.compile("([1-9]\\d*),([1-9]\\d*)(?:,[1-9]\\d*)*");

  /** Those whose users part thousands with a comma. */
  private static final String POINT_CURRENCIES = "$\u00a3\u00a5\u20b9";

  /** Of a number such as 123.456. */
  private static final int UNCLEAR_DIGITS = 6;

  private final NumberText number = new NumberText();
  private final DateText date;
  private final SourceOptions options;
  private final DateOrder order;
  private final DecimalMark likely;

  /** Whether either mark reads the last number. */
  private boolean isUnclear;

  public Examiner(SourceOptions options) {
    this(options, DecimalMark.POINT);
  }

  /** {@code likely} is the mark by which {@link #cell} values a number that either mark reads. */
  public Examiner(SourceOptions options, DecimalMark likely) {
    this.options = options;
    this.likely = likely;
    this.date =
        new DateText(options.dateFormat(), options.timestampFormat(), DateText.Nanoseconds.REFUSE);
    this.order = options.dateOrder();
  }

  /** What a column would show that held only this text. */
  public Evidence alone(String text) {
    Evidence evidence = new Evidence();
    cell(evidence, text.toCharArray(), 0, text.length(), 0);
    return evidence;
  }

  /** Whether no value could change what the column is. Its text may be a bad row's. */
  public boolean isSettled(Evidence evidence) {
    return evidence.has(Sign.TEXT) && !options.setsBadRowsAside();
  }

  /**
   * Text that may spell a value of any type. Returns the number that it likely is, or else zero.
   */
  public double cell(Evidence evidence, char[] text, int cellFrom, int cellTo, long line) {
    int from = Chars.start(text, cellFrom, cellTo);
    int to = Chars.end(text, from, cellTo);
    if (isSettled(evidence) || from == to || options.isNullWord(text, from, to)) {
      return 0;
    } else if (scanNumber(evidence, text, from, to, line)) {
      addNumber(evidence, text, from, to);
      return number.toDouble();
    } else if (Chars.spell(text, from, to, "true") || Chars.spell(text, from, to, "false")) {
      evidence.add(Sign.BOOLEAN);
    } else if (NullWords.isPlaceholder(text, from, to)) {
      evidence.add(Sign.PLACEHOLDER, text, from, to, line);
    } else if (!isTime(evidence, text, from, to, line)) {
      Amount amount = Amount.parse(text, from, to);
      if (isAmount(evidence, amount, line)) {
        return number.toDouble();
      } else if (amount != null && amount.isDash()) {
        evidence.add(Sign.PLACEHOLDER, text, from, to, line);
      } else {
        addWord(evidence, text, from, to);
      }
    }
    return 0;
  }

  /** A JSON string, which stays text unless it is a date, a time or a word among numbers. */
  public void string(Evidence evidence, char[] text, int from, int to, long line) {
    if (isSettled(evidence) || options.isNullWord(text, from, to)) {
      return;
    }
    if (from == to) {
      evidence.add(Sign.TEXT);
    } else if (!isTime(evidence, text, from, to, line)) {
      addWord(evidence, text, from, to);
    }
  }

  public void jsonNumber(Evidence evidence, char[] text, int from, int to) {
    if (options.isNullWord(text, from, to)) {
      return;
    }
    if (number.scan(text, from, to, DecimalMark.UNKNOWN)) {
      evidence.add(Sign.NUMBER);
      addSize(evidence);
    } else {
      addWord(evidence, text, from, to);
    }
  }

  private static void addWord(Evidence evidence, char[] text, int from, int to) {
    Double notFinite = NumberText.notFinite(text, from, to);
    if (notFinite != null) {
      evidence.add(notFinite.isNaN() ? Sign.NAN : Sign.INFINITY);
    } else {
      evidence.add(NullWords.isNull(text, from, to) ? Sign.NULL_WORD : Sign.TEXT);
    }
  }

  /** Reads a number, and notes which decimal mark it needs. */
  private boolean scanNumber(Evidence evidence, char[] text, int from, int to, long line) {
    DecimalMark given = options.decimalMark();
    isUnclear = false;
    if (given != DecimalMark.UNKNOWN) {
      return number.scan(text, from, to, given);
    } else if (!number.scan(text, from, to, DecimalMark.POINT)) {
      boolean isNumber = number.scan(text, from, to, DecimalMark.COMMA);
      if (isNumber) {
        evidence.add(Sign.NEEDS_COMMA);
        addComma(evidence, text, from, to, line);
      }
      return isNumber;
    }
    boolean grouped = number.thousands() == ',';
    if (grouped) {
      addComma(evidence, text, from, to, line);
    } else if (!number.isFraction()
        || (evidence.has(Sign.NEEDS_POINT) && number.fractionDigits() != UNCLEAR_DIGITS / 2)) {
      return true;
    }
    if (!number.scan(text, from, to, DecimalMark.COMMA)) {
      evidence.add(Sign.NEEDS_POINT);
    } else if (grouped || number.thousands() == '.') {
      evidence.add(grouped ? Sign.UNCLEAR_COMMA : Sign.UNCLEAR_POINT, text, from, to, line);
      // Whether it is a fraction is known only once the column's mark is.
      number.scan(text, from, to, likely);
      evidence.addDigits(UNCLEAR_DIGITS, UNCLEAR_DIGITS / 2);
      isUnclear = true;
      return true;
    }
    return number.scan(text, from, to, DecimalMark.POINT);
  }

  /** Notes whether a number with a comma may as well be a list of ids or choices. */
  private void addComma(Evidence evidence, char[] text, int from, int to, long line) {
    if (evidence.has(Sign.NOT_A_LIST)) {
      return;
    }
    Matcher list = LIST.matcher(new String(text, from, to - from));
    boolean mayBeList =
        list.matches()
            && (number.thousands() == ','
                ? list.group(1).length() == list.group(2).length()
                : new BigInteger(list.group(1)).compareTo(new BigInteger(list.group(2))) < 0);
    evidence.add(mayBeList ? Sign.NUMBER_OR_LIST : Sign.NOT_A_LIST, text, from, to, line);
  }

  private void addNumber(Evidence evidence, char[] text, int from, int to) {
    if (!isUnclear && date.scanOwnFormat(text, from, to)) {
      evidence.add(date.kind() == DateText.Kind.DATE ? Sign.NUMBER_OR_DATE : Sign.LOCAL_TIME);
    } else {
      evidence.add(Sign.NUMBER);
      addSpelling(evidence);
    }
  }

  private boolean isAmount(Evidence evidence, @Nullable Amount amount, long line) {
    if (amount == null
        || !scanNumber(evidence, amount.plain().toCharArray(), 0, amount.plain().length(), line)) {
      return false;
    }
    boolean isMoney = !amount.currency().isEmpty();
    evidence.add(isMoney || number.isFraction() || isUnclear ? Sign.NUMBER : Sign.MARKED_WHOLE);
    evidence.add(Sign.NOT_A_LIST);
    evidence.addCurrency(amount.currency());
    if (isUnclear
        && isMoney
        && POINT_CURRENCIES.contains(amount.currency())
        && amount.plain().contains(",")) {
      evidence.add(Sign.NEEDS_POINT);
    }
    addSpelling(evidence);
    return true;
  }

  private void addSpelling(Evidence evidence) {
    if (isUnclear) {
      return;
    }
    if (number.isCode()) {
      evidence.add(Sign.CODE);
    }
    if (number.thousands() == ' ') {
      evidence.add(Sign.GROUPED_BY_SPACES);
    }
    addSize(evidence);
  }

  private void addSize(Evidence evidence) {
    evidence.addDigits(number.wholeDigits(), number.fractionDigits());
    if (number.isFraction()) {
      evidence.add(Sign.FRACTION);
    } else if (!number.isShortAt(0)
        && number.toDecimal().unscaledValue().bitLength() >= Long.SIZE) {
      evidence.add(Sign.BEYOND_LONG);
    }
    if (!evidence.has(Sign.BEYOND_DOUBLE) && !number.fitsDouble()) {
      evidence.add(Sign.BEYOND_DOUBLE);
    }
  }

  private boolean isTime(Evidence evidence, char[] text, int from, int to, long line) {
    if (order != DateOrder.UNKNOWN) {
      return date.scan(text, from, to, order) && addTime(evidence);
    }
    boolean dayFirst = date.scan(text, from, to, DateOrder.DAY_FIRST) && addTime(evidence);
    if (!date.usedOrder()) {
      return dayFirst;
    }
    boolean monthFirst = date.scan(text, from, to, DateOrder.MONTH_FIRST) && addTime(evidence);
    if (dayFirst && monthFirst) {
      evidence.add(Sign.UNCLEAR_ORDER, text, from, to, line);
    } else if (dayFirst || monthFirst) {
      evidence.add(dayFirst ? Sign.NEEDS_DAY_FIRST : Sign.NEEDS_MONTH_FIRST);
    }
    return dayFirst || monthFirst;
  }

  private boolean addTime(Evidence evidence) {
    evidence.add(
        switch (date.kind()) {
          case DATE -> Sign.DATE;
          case LOCAL_TIME -> Sign.LOCAL_TIME;
          case INSTANT -> Sign.INSTANT;
        });
    return true;
  }
}
