package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;

/** Weighs a column's evidence. */
final class NarrowestType {
  private NarrowestType() {}

  static Type of(Evidence seen) {
    boolean number =
        seen.has(Sign.NUMBER) || seen.has(Sign.INFINITY) || seen.has(Sign.MARKED_WHOLE);
    boolean time = seen.has(Sign.DATE) || seen.has(Sign.LOCAL_TIME) || seen.has(Sign.INSTANT);
    int kinds = 0;
    for (boolean kind :
        new boolean[] {
          number, time, seen.has(Sign.BOOLEAN), seen.has(Sign.OBJECT), seen.has(Sign.ARRAY)
        }) {
      kinds += kind ? 1 : 0;
    }
    if (seen.has(Sign.TEXT)
        || kinds > 1
        || (seen.has(Sign.NUMBER_OR_DATE) && kinds == 1 && !number && !time)) {
      return Type.STRING;
    } else if (number) {
      return number(seen);
    } else if (seen.has(Sign.INSTANT)) {
      return seen.has(Sign.DATE) || seen.has(Sign.LOCAL_TIME) ? Type.STRING : Type.TIMESTAMP;
    } else if (seen.has(Sign.LOCAL_TIME)) {
      return Type.TIMESTAMP_NTZ;
    } else if (time || seen.has(Sign.NUMBER_OR_DATE)) {
      return Type.DATE;
    } else if (seen.has(Sign.ARRAY)) {
      return Type.array(nested(seen.element()));
    } else if (seen.has(Sign.OBJECT) && !seen.fieldNames().isEmpty()) {
      return new Type.Struct(
          seen.fieldNames().stream()
              .map(name -> new Field(name, nested(seen.field(name))))
              .toList());
    }
    return seen.has(Sign.BOOLEAN) ? Type.BOOLEAN : seen.has(Sign.BYTES) ? Type.BINARY : Type.STRING;
  }

  private static Type number(Evidence seen) {
    boolean fraction = seen.has(Sign.FRACTION);
    if (seen.has(Sign.CODE) || !seen.has(Sign.NUMBER)) {
      return Type.STRING;
    } else if (!seen.has(Sign.BEYOND_DOUBLE)
        && (fraction || seen.has(Sign.NAN) || seen.has(Sign.INFINITY))) {
      return Type.DOUBLE;
    } else if (seen.has(Sign.INFINITY)) {
      return Type.STRING;
    } else if (fraction) {
      return seen.wholeDigits + seen.fractionDigits > Type.Decimal.MAX_PRECISION
          ? Type.STRING
          : Type.decimal(Type.Decimal.MAX_PRECISION, seen.fractionDigits);
    }
    // Longer whole numbers are ids, and those in groups, such as 555 123 456, are often phone
    // numbers.
    return seen.has(Sign.BEYOND_LONG) || seen.has(Sign.GROUPED_BY_SPACES) ? Type.STRING : Type.LONG;
  }

  private static Type nested(Evidence seen) {
    return seen.has(Sign.UNCLEAR_ORDER)
            || seen.has(Sign.NEEDS_DAY_FIRST)
            || seen.has(Sign.NEEDS_MONTH_FIRST)
        ? Type.STRING
        : of(seen);
  }
}
