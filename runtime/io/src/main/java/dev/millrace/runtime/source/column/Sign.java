package dev.millrace.runtime.source.column;

/** Something that at least one of a column's values showed. Stored decisions hold these names. */
public enum Sign {
  TEXT,
  BOOLEAN,
  NUMBER,
  /** Such as (1) or 5-, which is a number only among numbers. */
  MARKED_WHOLE,
  /** Digits that the source's own date pattern matches too. */
  NUMBER_OR_DATE,
  NAN,
  INFINITY,
  /** Such as NA, which is text only among words. */
  NULL_WORD,
  /** Such as a dash, which may or may not mean null. */
  PLACEHOLDER,
  /** Such as 007, which would lose something as a number. */
  CODE,
  FRACTION,
  BEYOND_LONG,
  BEYOND_DOUBLE,
  GROUPED_BY_SPACES,
  NEEDS_POINT,
  NEEDS_COMMA,
  /** Such as 1.234. */
  UNCLEAR_POINT,
  /** Such as 1,234. */
  UNCLEAR_COMMA,
  /** Such as 1,2 or 101,104. */
  NUMBER_OR_LIST,
  /** A number with a comma that no list would be, such as 0,5 or 1,234. */
  NOT_A_LIST,
  DATE,
  LOCAL_TIME,
  INSTANT,
  NEEDS_DAY_FIRST,
  NEEDS_MONTH_FIRST,
  UNCLEAR_ORDER,
  OBJECT,
  ARRAY,
  BYTES
}
