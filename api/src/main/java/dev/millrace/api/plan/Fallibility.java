package dev.millrace.api.plan;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;

/**
 * Tells which terms some value can make fail, and so must stay behind the filters guarding them.
 */
public final class Fallibility {
  private Fallibility() {}

  /** False only when no input can make the term raise a {@link DataException}. */
  public static boolean canFail(Term term) {
    return term.contains(
        part ->
            part instanceof Term.Lambda || (part instanceof Term.Call call && failsByItself(call)));
  }

  /**
   * Whether the call can fail even when its arguments do not. Every function is listed, so that a
   * new one must be judged.
   */
  public static boolean failsByItself(Term.Call call) {
    Type type = call.type();
    return switch (call.function()) {
      case ADD, SUBTRACT, MULTIPLY ->
          type instanceof Type.Decimal decimal
              ? decimal.precision() == Type.Decimal.MAX_PRECISION
              : type.kind().isIntegral();
      case DIVIDE ->
          !hasNonZeroDivisor(call)
              || (type instanceof Type.Decimal decimal
                  && decimal.precision() == Type.Decimal.MAX_PRECISION);
      case REMAINDER -> !hasNonZeroDivisor(call);
      case NEGATE, ABS -> type.kind().isIntegral();
      case ROUND, BROUND -> !type.kind().isFloating();
      case CAST -> !alwaysCasts(call.arguments().get(0).type(), type);
      case REPEAT, DATE_ADD, ADD_MONTHS, MAKE_DATE, TIMESTAMP_ADD, TO_TIMESTAMP, MAP -> true;
      case SEQUENCE, FROM_UTC_BY_COLUMN, TO_UTC_BY_COLUMN, RAISE_ERROR -> true;
      // These overflow only at the very ends of the range of dates and timestamps.
      case DATE_DIFF, LAST_DAY, TRUNC, FROM_UTC_TIMESTAMP, TO_UTC_TIMESTAMP -> true;
      case ELEMENT_AT, TRY_ELEMENT_AT -> call.arguments().get(0).type() instanceof Type.ArrayOf;
      case EQ,
          NE,
          LT,
          LE,
          GT,
          GE,
          EQ_NULL_SAFE,
          IN,
          AND,
          OR,
          NOT,
          IS_NULL,
          IS_NOT_NULL,
          IS_NAN,
          CASE,
          COALESCE,
          GREATEST,
          LEAST,
          TRY_CAST,
          FLOOR,
          CEIL,
          SQRT,
          EXP,
          LN,
          LOG10,
          LOG2,
          SIGNUM,
          SIN,
          COS,
          TAN,
          ASIN,
          ACOS,
          ATAN,
          POW,
          ATAN2,
          LENGTH,
          UPPER,
          LOWER,
          INITCAP,
          TRIM,
          LTRIM,
          RTRIM,
          REVERSE,
          SUBSTRING,
          CONCAT,
          CONCAT_WS,
          CONTAINS,
          STARTS_WITH,
          ENDS_WITH,
          INSTR,
          REPLACE,
          TRANSLATE,
          LPAD,
          RPAD,
          LIKE,
          RLIKE,
          SPLIT,
          REGEXP_EXTRACT,
          REGEXP_REPLACE,
          MD5,
          SHA1,
          SHA2,
          CRC32,
          HEX,
          BASE64,
          YEAR,
          QUARTER,
          MONTH,
          DAY_OF_MONTH,
          DAY_OF_WEEK,
          DAY_OF_YEAR,
          WEEK_OF_YEAR,
          HOUR,
          MINUTE,
          SECOND,
          DATE_FORMAT,
          TRY_TO_TIMESTAMP,
          UNIX_MICROS,
          TIMESTAMP_MICROS,
          ARRAY,
          STRUCT,
          FIELD,
          SIZE,
          ARRAY_CONTAINS,
          SORT_ARRAY,
          ARRAY_DISTINCT,
          MAP_KEYS,
          MAP_VALUES,
          TRANSFORM,
          FILTER,
          EXISTS,
          FROM_JSON,
          TO_JSON,
          GET_JSON_OBJECT,
          REGEXP_EXTRACT_ALL ->
          false;
    };
  }

  private static boolean hasNonZeroDivisor(Term.Call call) {
    return call.arguments().get(1) instanceof Term.Literal literal
        && literal.value() instanceof Number divisor
        && divisor.doubleValue() != 0;
  }

  private static boolean alwaysCasts(Type from, Type to) {
    Type.Kind source = from.kind();
    if (from.equals(to) || source == Type.Kind.NULL) {
      return true;
    }
    return switch (to.kind()) {
      case STRING, BINARY -> true;
      case BOOLEAN, FLOAT, DOUBLE, DATE -> source != Type.Kind.STRING;
      case TIMESTAMP, TIMESTAMP_NTZ ->
          source == Type.Kind.TIMESTAMP || source == Type.Kind.TIMESTAMP_NTZ;
      case BYTE, SHORT, INT, LONG ->
          source == Type.Kind.BOOLEAN || (source.isIntegral() && source.compareTo(to.kind()) < 0);
      case DECIMAL -> holdsEvery((Type.Decimal) to, from);
      case ARRAY, STRUCT, MAP, NULL -> false;
    };
  }

  private static boolean holdsEvery(Type.Decimal target, Type from) {
    int wholeDigits = target.precision() - target.scale();
    if (from instanceof Type.Decimal source) {
      int carry = source.scale() > target.scale() ? 1 : 0;
      return wholeDigits >= source.precision() - source.scale() + carry;
    }
    return switch (from.kind()) {
      case BYTE -> wholeDigits >= 3;
      case SHORT -> wholeDigits >= 5;
      case INT -> wholeDigits >= 10;
      case LONG -> wholeDigits >= 19;
      default -> false;
    };
  }
}
