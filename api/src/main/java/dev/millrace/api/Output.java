package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a method's result, a returned record's component, or what an {@link Emitter} or {@link
 * OutputHandle} parameter is given.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Output {
  /** The dataset's alias; the output's name by default. */
  String value() default "";

  WriteMode mode() default WriteMode.AUTO;

  String[] partitionBy() default {};

  /** The columns by which {@code MERGE} and {@code HISTORY} match rows. Null matches null. */
  String[] keys() default {};

  /** The column that tells which of a key's changes is the later. */
  String orderBy() default "";

  /** A boolean column that is true where a change deletes its key. It is not stored. */
  String deleteWhen() default "";

  /** The column that {@code HISTORY} adds for a version's start. */
  String validFrom() default "valid_from";

  /** The column that {@code HISTORY} adds for a version's end, null while the version holds. */
  String validTo() default "valid_to";

  /** Says that each run gives {@code HISTORY} a full snapshot, so that keys which it lacks end. */
  boolean closeMissing() default false;

  /**
   * Promises that each batch holds all rows of the partitions in it, so that {@code
   * REPLACE_PARTITIONS} may be fed by added rows.
   */
  boolean wholePartitions() default false;

  /** Descriptions of columns, for the table's Delta schema and the report. */
  Column[] columns() default {};

  /** What a stored column holds. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({})
  @interface Column {
    String name();

    String description();
  }
}
