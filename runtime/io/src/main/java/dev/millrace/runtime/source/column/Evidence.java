package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.Amount;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the examined values of one column, in one file or in several, have shown. Evidence adds up,
 * so files that are read in several batches give the type that they give together.
 */
public final class Evidence {
  /** The first value that showed a sign, for messages. */
  record Example(String value, long line) {}

  final EnumSet<Sign> signs = EnumSet.noneOf(Sign.class);
  int wholeDigits;
  int fractionDigits;

  /** Each currency sign once, with spaces between them. */
  String currencies = "";

  @Nullable Evidence element;

  private final String name;
  private final Map<String, Evidence> fields = Column.byName();
  private final List<String> fieldNames = new ArrayList<>();

  /** Saves comparing a key with others letter by letter, for each record. */
  private final Map<String, Evidence> fieldsAsSpelt = new HashMap<>();

  private final Map<Sign, Example> examples = new HashMap<>();

  public Evidence() {
    this("");
  }

  private Evidence(String name) {
    this.name = name;
  }

  /** Adds what any values of this type would show, if inference can give the type. */
  public void add(Type type) {
    signs.addAll(
        switch (type.kind()) {
          case STRING -> List.of(Sign.TEXT);
          case BOOLEAN -> List.of(Sign.BOOLEAN);
          case LONG -> List.of(Sign.NUMBER, Sign.NOT_A_LIST);
          case DOUBLE -> List.of(Sign.NUMBER, Sign.NOT_A_LIST, Sign.FRACTION, Sign.INFINITY);
          case DATE -> List.of(Sign.DATE);
          case TIMESTAMP_NTZ -> List.of(Sign.LOCAL_TIME);
          case TIMESTAMP -> List.of(Sign.INSTANT);
          case ARRAY -> List.of(Sign.ARRAY);
          case STRUCT -> List.of(Sign.OBJECT);
          case BINARY -> List.of(Sign.BYTES);
          default -> List.of(Sign.TEXT);
        });
    if (type instanceof Type.ArrayOf array) {
      element().add(array.element());
    } else if (type instanceof Type.Struct struct) {
      struct.fields().forEach(field -> field(field.name()).add(field.type()));
    }
  }

  public void add(Sign sign) {
    signs.add(sign);
  }

  public void add(Sign sign, char[] text, int from, int to, long line) {
    if (signs.add(sign)) {
      examples.put(sign, new Example(new String(text, from, to - from), line));
    }
  }

  void addDigits(int whole, int fraction) {
    wholeDigits = Math.max(wholeDigits, whole);
    fractionDigits = Math.max(fractionDigits, fraction);
  }

  void addCurrency(String sign) {
    if (!Amount.isAmong(currencies, sign)) {
      currencies = (currencies + " " + sign).strip();
    }
  }

  public void addAll(Evidence other) {
    addOwn(other);
    other.fieldNames.forEach(field -> field(field).addAll(other.field(field)));
    if (other.element != null) {
      element().addAll(other.element);
    }
  }

  /** Adds what leaves the type as it is or widens it. Values that showed the rest will not fit. */
  void addWidening(Evidence other) {
    if (isText()) {
      addOwn(other);
    } else {
      int whole = wholeDigits;
      int fraction = fractionDigits;
      addDigits(other.wholeDigits, other.fractionDigits);
      if (isText()) {
        wholeDigits = whole;
        fractionDigits = fraction;
      }
      currencies = currencies.isEmpty() ? other.currencies : currencies;
      for (Sign sign : other.signs) {
        if (signs.add(sign) && isText()) {
          signs.remove(sign);
        }
      }
    }
    other.fieldNames.forEach(field -> field(field).addWidening(other.field(field)));
    if (other.element != null) {
      element().addWidening(other.element);
    }
  }

  private void addOwn(Evidence other) {
    signs.addAll(other.signs);
    addDigits(other.wholeDigits, other.fractionDigits);
    List.of(other.currencies.split(" ", -1)).forEach(this::addCurrency);
  }

  /** Keeps text as text from now on, because rows that were not examined may hold any. */
  void fixText() {
    if (isText()) {
      add(Sign.TEXT);
    }
    fields.values().forEach(Evidence::fixText);
    if (element != null) {
      element.fixText();
    }
  }

  public boolean has(Sign sign) {
    return signs.contains(sign);
  }

  public boolean isEmpty() {
    return signs.isEmpty();
  }

  Example example(Sign sign) {
    return examples.getOrDefault(sign, new Example("", 0));
  }

  /** The evidence for a field, which is added if it is new. */
  public Evidence field(String field) {
    Evidence known = fieldsAsSpelt.get(field);
    return known != null ? known : fieldInAnyCase(field);
  }

  private Evidence fieldInAnyCase(String field) {
    return fields.computeIfAbsent(
        field,
        added -> {
          Evidence evidence = new Evidence(added);
          fieldNames.add(added);
          fieldsAsSpelt.put(added, evidence);
          return evidence;
        });
  }

  /** A field's name as it was first spelt. */
  public String name() {
    return name;
  }

  public boolean hasField(String field) {
    return fields.containsKey(field);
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

  private boolean isText() {
    return type().equals(Type.STRING);
  }

  /** The narrowest type that changes none of the values. A value such as 1.234 counts as whole. */
  public Type type() {
    return NarrowestType.of(this);
  }

  /** The given type if it holds the numbers, or else the nearest one of its precision that does. */
  public Optional<Type> decimalNear(Type.Decimal usual) {
    int most = usual.precision() - wholeDigits;
    return most < fractionDigits
        ? Optional.empty()
        : Optional.of(
            Type.decimal(
                usual.precision(), Math.max(fractionDigits, Math.min(most, usual.scale()))));
  }
}
