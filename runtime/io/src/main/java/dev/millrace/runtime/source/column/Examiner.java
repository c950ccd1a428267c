package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.column.Evidence.Sign;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Chars;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DateText;
import dev.millrace.runtime.source.value.DecimalMark;
import dev.millrace.runtime.source.value.NumberText;

/** Notes what each written value could be. Used by one thread. */
public final class Examiner {
  private final NumberText number = new NumberText();
  private final DateText date;
  private final SourceOptions options;
  private final DateOrder order;
  private final DecimalMark likely;

  public Examiner(SourceOptions options) {
    this(options, DecimalMark.POINT);
  }

  /** {@code likely} is the mark by which {@link #cell} values a number that either mark reads. */
  public Examiner(SourceOptions options, DecimalMark likely) {
    this.options = options;
    this.likely = likely;
    this.date = new DateText(options.dateFormat(), options.timestampFormat());
    this.order = options.dateOrder();
  }

  /** The type of a column that held only this text. */
  public Type typeOf(String text) {
    Evidence evidence = new Evidence();
    cell(evidence, text.toCharArray(), 0, text.length(), 0);
    return evidence.type();
  }

  /**
   * Text that may spell a value of any type. Returns the number that it likely is, or else zero.
   */
  public double cell(Evidence evidence, char[] text, int cellFrom, int cellTo, long line) {
    int from = Chars.start(text, cellFrom, cellTo);
    int to = Chars.end(text, from, cellTo);
    if (evidence.has(Sign.TEXT) || from == to || options.isNullWord(text, from, to)) {
      return 0;
    } else if (isNumber(evidence, text, from, to, line)) {
      return number.toDouble();
    } else if (Chars.spell(text, from, to, "true") || Chars.spell(text, from, to, "false")) {
      evidence.add(Sign.BOOLEAN);
    } else if (!isTime(evidence, text, from, to, line)) {
      evidence.add(NumberText.notFinite(text, from, to) == null ? Sign.TEXT : Sign.NOT_FINITE);
    }
    return 0;
  }

  /** A JSON string, which stays text unless it is a date or a time. */
  public void string(Evidence evidence, char[] text, int from, int to, long line) {
    if (evidence.has(Sign.TEXT) || options.isNullWord(text, from, to)) {
      return;
    }
    if (from == to || !isTime(evidence, text, from, to, line)) {
      boolean notFinite = from < to && NumberText.notFinite(text, from, to) != null;
      evidence.add(notFinite ? Sign.NOT_FINITE : Sign.TEXT);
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
      evidence.add(NumberText.notFinite(text, from, to) == null ? Sign.TEXT : Sign.NOT_FINITE);
    }
  }

  private boolean isNumber(Evidence evidence, char[] text, int from, int to, long line) {
    DecimalMark given = options.decimalMark();
    if (number.scan(text, from, to, given == DecimalMark.UNKNOWN ? DecimalMark.POINT : given)) {
      boolean grouped = number.thousands() == ',';
      if (given == DecimalMark.UNKNOWN && (grouped || number.isFraction())) {
        if (number.scan(text, from, to, DecimalMark.COMMA)
            && (grouped || number.thousands() == '.')) {
          evidence.addUnclear(
              grouped ? Sign.UNCLEAR_COMMA : Sign.UNCLEAR_POINT, text, from, to, line);
          evidence.add(Sign.NUMBER);
          return number.scan(text, from, to, likely);
        } else if (!number.scan(text, from, to, DecimalMark.COMMA)) {
          evidence.add(Sign.NEEDS_POINT);
        }
        number.scan(text, from, to, DecimalMark.POINT);
      }
    } else if (given == DecimalMark.UNKNOWN && number.scan(text, from, to, DecimalMark.COMMA)) {
      evidence.add(Sign.NEEDS_COMMA);
    } else {
      return false;
    }
    if (date.scanOwnFormat(text, from, to)) {
      evidence.add(date.kind() == DateText.Kind.DATE ? Sign.NUMBER_OR_DATE : Sign.LOCAL_TIME);
      return true;
    }
    evidence.add(Sign.NUMBER);
    if (number.isCode()) {
      evidence.add(Sign.CODE);
    }
    if (number.thousands() == ' ') {
      evidence.add(Sign.GROUPED_BY_SPACES);
    }
    addSize(evidence);
    return true;
  }

  private void addSize(Evidence evidence) {
    if (number.isFraction()) {
      evidence.add(Sign.FRACTION);
    } else if (!number.isShortAt(0)
        && number.toDecimal().unscaledValue().bitLength() >= Long.SIZE) {
      evidence.add(Sign.CODE);
    }
    if (!number.fitsDouble()) {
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
      evidence.addUnclear(Sign.UNCLEAR_ORDER, text, from, to, line);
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
