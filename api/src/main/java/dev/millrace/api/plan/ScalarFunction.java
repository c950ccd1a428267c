package dev.millrace.api.plan;

/**
 * The functions of a {@link Term.Call}. Each means what its namesake does in Spark 4 in ANSI mode
 * and UTC, under the root locale. A null argument gives null unless said otherwise. {@code T}
 * stands for one type shared by the arguments, and a {@code literal} argument is always a {@link
 * Term.Literal} that is not null.
 */
public enum ScalarFunction {
  /**
   * {@code (T, T)} of a numeric type. Two decimals keep their own precisions and scales, and the
   * result is rounded half up to the call's type.
   */
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** {@code (double, double)} or two decimals. */
  DIVIDE,
  /** As {@link #ADD}; the result has the dividend's sign. */
  REMAINDER,
  NEGATE,
  ABS,

  /** {@code (T, T)} of any type but map. Two decimals keep their own precisions and scales. */
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE,
  /** As {@link #EQ}, but null equals null and the result is never null. */
  EQ_NULL_SAFE,
  /** {@code (T, literal T or null...)}, with three-valued logic. */
  IN,
  /**
   * {@code (boolean, boolean)}, three-valued. The right is evaluated only where the left does not
   * decide.
   */
  AND,
  OR,
  NOT,
  IS_NULL,
  IS_NOT_NULL,
  /** {@code (float | double)}: false for null. */
  IS_NAN,
  /** {@code (condition, T, condition, T, ..., otherwise T)}. Only what a row needs is evaluated. */
  CASE,
  /** {@code (T...)}. Only what a row needs is evaluated. */
  COALESCE,
  /** {@code (T...)}, skipping nulls. */
  GREATEST,
  LEAST,

  /** {@code (x)} to the call's type. */
  CAST,
  /** As {@link #CAST}, with null where that would fail. */
  TRY_CAST,

  /** {@code (numeric, literal int)}: half up. */
  ROUND,
  /** {@code (numeric, literal int)}: half even. */
  BROUND,
  /** {@code (long | double | decimal)}: long, or a decimal with no fraction. */
  FLOOR,
  CEIL,
  /** {@code (double)}. The logarithms are null at and below zero. */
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
  /** {@code (double, double)}. */
  POW,
  ATAN2,

  /** {@code (string | binary)}: code points or bytes. */
  LENGTH,
  /** {@code (string)}. Trimming removes spaces alone. */
  UPPER,
  LOWER,
  INITCAP,
  TRIM,
  LTRIM,
  RTRIM,
  REVERSE,
  /** {@code (string, int position, int length)}. */
  SUBSTRING,
  /** {@code (string...)}. */
  CONCAT,
  /** {@code (string separator, string | array<string>...)}, skipping nulls. */
  CONCAT_WS,
  /** {@code (string, string)}. */
  CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  INSTR,
  /** {@code (string, string search, string replacement)}. */
  REPLACE,
  /** {@code (string, literal characters, literal replacements)}. */
  TRANSLATE,
  /** {@code (string, int length, string padding)}. */
  LPAD,
  RPAD,
  /** {@code (string, int times)}. */
  REPEAT,
  /** {@code (string, literal pattern)}. */
  LIKE,
  RLIKE,
  SPLIT,
  /** {@code (string, literal pattern, literal int group)}. */
  REGEXP_EXTRACT,
  /** {@code (string, literal pattern, literal replacement)}. */
  REGEXP_REPLACE,

  /** {@code (binary)}: lower-case hexadecimal. */
  MD5,
  SHA1,
  /** {@code (binary, literal int bits)}. */
  SHA2,
  /** {@code (binary)}. */
  CRC32,
  HEX,
  /** {@code (binary)}: on one line. */
  BASE64,

  /** {@code (date)}: int. Sunday is day 1 of the week, and weeks of the year are ISO's. */
  YEAR,
  QUARTER,
  MONTH,
  DAY_OF_MONTH,
  DAY_OF_WEEK,
  DAY_OF_YEAR,
  WEEK_OF_YEAR,
  /** {@code (timestamp | timestamp_ntz)}: int. */
  HOUR,
  MINUTE,
  SECOND,
  /** {@code (date, int)}. */
  DATE_ADD,
  ADD_MONTHS,
  /** {@code (date end, date start)}: days, as an int. */
  DATE_DIFF,
  /** {@code (date)}. */
  LAST_DAY,
  /** {@code (int year, int month, int day)}. */
  MAKE_DATE,
  /**
   * {@code (date | timestamp | timestamp_ntz, literal unit)}: the same type. Units are year,
   * quarter, month and week, and for timestamps also day, hour, minute and second.
   */
  TRUNC,
  /** {@code (timestamp | timestamp_ntz, long microseconds)}: the same type. */
  TIMESTAMP_ADD,
  /** {@code (timestamp, literal pattern)}. */
  DATE_FORMAT,
  /** {@code (string, literal pattern)}: timestamp. */
  TO_TIMESTAMP,
  /** As {@link #TO_TIMESTAMP}, with null where that would fail. */
  TRY_TO_TIMESTAMP,
  /** {@code (timestamp)}: long. */
  UNIX_MICROS,
  /** {@code (long)}: timestamp. */
  TIMESTAMP_MICROS,
  /** {@code (timestamp, literal zone)}. */
  FROM_UTC_TIMESTAMP,
  TO_UTC_TIMESTAMP,

  /** {@code (T...)}, nulls too. */
  ARRAY,
  /** One argument for each field of the call's type, nulls too. */
  STRUCT,
  /** {@code (key, value, key, value, ...)}. A null or repeated key is an error. */
  MAP,
  /** {@code (struct, literal int position)}. */
  FIELD,
  /**
   * {@code (array, int)}: from 1, or from the end when negative; an index outside the array is an
   * error. {@code (map, key)}: null for a missing key.
   */
  ELEMENT_AT,
  /** As {@link #ELEMENT_AT}, with null for an index past either end. */
  TRY_ELEMENT_AT,
  /** {@code (array | map)}. */
  SIZE,
  /** {@code (array<T>, T)}, three-valued. */
  ARRAY_CONTAINS,
  /** {@code (array)}: ascending, nulls first. */
  SORT_ARRAY,
  /** {@code (array)}: the first of each value, null too. */
  ARRAY_DISTINCT,
  /** {@code (map)}: an array in entry order. */
  MAP_KEYS,
  MAP_VALUES,
  /**
   * {@code (array, body, element)} or {@code (array, body, element, index)}: the body's value for
   * each element. The last two are the {@link Term.Variable}s that the body may read; the index is
   * from 0.
   */
  TRANSFORM,
  /** As {@link #TRANSFORM}: the elements for which the body is true. */
  FILTER,
  /**
   * As {@link #TRANSFORM} with no index, three-valued. Elements after the first true are not
   * evaluated.
   */
  EXISTS,
  /**
   * {@code (T start, T stop, T step)} of a whole type. A step that does not lead to the stop is an
   * error.
   */
  SEQUENCE,

  /**
   * {@code (string)} to the call's type, a struct, array or map. What does not fit is null. A
   * repeated key keeps its last value.
   */
  FROM_JSON,
  /** {@code (struct | array | map)}, leaving out a struct's null fields. */
  TO_JSON,
  /** {@code (string, literal path)}, which {@link JsonPath} reads. */
  GET_JSON_OBJECT,

  /** As {@link #REGEXP_EXTRACT}: an array, with the group of every match. */
  REGEXP_EXTRACT_ALL,
  /** {@code (timestamp, string zone)}. An unknown zone is an error. */
  FROM_UTC_BY_COLUMN,
  TO_UTC_BY_COLUMN,
  /**
   * {@code (string message)} of any type: an {@code INVALID_ARGUMENT} error in each row that
   * evaluates it.
   */
  RAISE_ERROR;

  /** Whether the function evaluates a body for each element of an array. */
  public boolean bindsVariables() {
    return this == TRANSFORM || this == FILTER || this == EXISTS;
  }
}
