package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the examined values of one column, in one file or in several, have shown. */
public final class Evidence {
  /** Something that at least one value showed. */
  public enum Sign {
    TEXT,
    BOOLEAN,
    NUMBER,
    /** Digits that the source's own date pattern matches too. */
    NUMBER_OR_DATE,
    NOT_FINITE,
    /** A number that would lose something as a long or a double. */
    CODE,
    BEYOND_DOUBLE,
    FRACTION,
    GROUPED_BY_SPACES,
    NEEDS_POINT,
    NEEDS_COMMA,
    /** Such as 1.234. */
    UNCLEAR_POINT,
    /** Such as 1,234. */
    UNCLEAR_COMMA,
    DATE,
    LOCAL_TIME,
    INSTANT,
    NEEDS_DAY_FIRST,
    NEEDS_MONTH_FIRST,
    UNCLEAR_ORDER,
    OBJECT,
    ARRAY
  }

  private final EnumSet<Sign> signs = EnumSet.noneOf(Sign.class);
  private final Map<String, Evidence> fields = Column.byName();
  private final List<String> fieldNames = new ArrayList<>();
  private @Nullable Evidence element;
  private String unclearValue = "";
  private long unclearLine;

  public void add(Sign sign) {
    signs.add(sign);
  }

  void addUnclear(Sign sign, char[] text, int from, int to, long line) {
    if (signs.add(sign)) {
      unclearValue = new String(text, from, to - from);
      unclearLine = line;
    }
  }

  public void addAll(Evidence other) {
    signs.addAll(other.signs);
    other.fieldNames.forEach(name -> field(name).addAll(other.field(name)));
    if (other.element != null) {
      element().addAll(other.element);
    }
  }

  public boolean has(Sign sign) {
    return signs.contains(sign);
  }

  /** The evidence for a field, which is added if it is new. */
  public Evidence field(String name) {
    return fields.computeIfAbsent(
        name,
        added -> {
          fieldNames.add(added);
          return new Evidence();
        });
  }

  public boolean hasField(String name) {
    return fields.containsKey(name);
  }

  /** In the order of their first appearance. */
  public List<String> fieldNames() {
    return fieldNames;
  }

  public Evidence element() {
    if (element == null) {
      element = new Evidence();
    }
    return element;
  }

  String unclearValue() {
    return unclearValue;
  }

  long unclearLine() {
    return unclearLine;
  }

  DecimalMark mark() {
    return has(Sign.NEEDS_POINT) == has(Sign.NEEDS_COMMA)
        ? DecimalMark.UNKNOWN
        : has(Sign.NEEDS_POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
  }

  DateOrder order() {
    return has(Sign.NEEDS_DAY_FIRST) == has(Sign.NEEDS_MONTH_FIRST)
        ? DateOrder.UNKNOWN
        : has(Sign.NEEDS_DAY_FIRST) ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
  }

  /** Whether no one spelling reads all the values. */
  boolean contradictsItself() {
    return (has(Sign.NEEDS_POINT) && has(Sign.NEEDS_COMMA))
        || (has(Sign.NEEDS_DAY_FIRST) && has(Sign.NEEDS_MONTH_FIRST));
  }

  /** The narrowest type that changes none of the values. A value such as 1.234 counts as whole. */
  public Type type() {
    boolean number = has(Sign.NUMBER) || has(Sign.NOT_FINITE);
    boolean time = has(Sign.DATE) || has(Sign.LOCAL_TIME) || has(Sign.INSTANT);
    long kinds =
        Stream.of(number, time, has(Sign.BOOLEAN), has(Sign.OBJECT), has(Sign.ARRAY))
            .filter(seen -> seen)
            .count();
    if (has(Sign.TEXT)
        || kinds > 1
        || (has(Sign.NUMBER_OR_DATE) && kinds == 1 && !number && !time)) {
      return Type.STRING;
    } else if (number) {
      return numberType();
    } else if (has(Sign.INSTANT)) {
      return has(Sign.DATE) || has(Sign.LOCAL_TIME) ? Type.STRING : Type.TIMESTAMP;
    } else if (has(Sign.LOCAL_TIME)) {
      return Type.TIMESTAMP_NTZ;
    } else if (time || has(Sign.NUMBER_OR_DATE)) {
      return Type.DATE;
    } else if (has(Sign.ARRAY)) {
      return Type.array(element().nestedType());
    } else if (!fieldNames.isEmpty()) {
      return new Type.Struct(
          fieldNames.stream().map(name -> new Field(name, field(name).nestedType())).toList());
    }
    return has(Sign.BOOLEAN) ? Type.BOOLEAN : Type.STRING;
  }

  private Type numberType() {
    if (has(Sign.CODE) || !has(Sign.NUMBER)) {
      return Type.STRING;
    } else if (has(Sign.FRACTION) || has(Sign.NOT_FINITE)) {
      return has(Sign.BEYOND_DOUBLE) ? Type.STRING : Type.DOUBLE;
    }
    // Whole numbers in groups, such as 555 123 456, are as often phone numbers.
    return has(Sign.GROUPED_BY_SPACES) ? Type.STRING : Type.LONG;
  }

  private Type nestedType() {
    return has(Sign.UNCLEAR_ORDER) || has(Sign.NEEDS_DAY_FIRST) || has(Sign.NEEDS_MONTH_FIRST)
        ? Type.STRING
        : type();
  }
}
