package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says where a parameter's rows or value come from. Give one of {@code value}, {@code id} and
 * {@code transform}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Input {
  /** The alias of a source or a stored dataset. */
  String value() default "";

  /** A Delta table's id, or a name bound under {@code sources}. */
  String id() default "";

  /** Another transform of this pipeline. */
  String transform() default "";

  /** Which of that transform's outputs, when it has several. */
  String output() default "";

  /** Gives an {@link Incremental} transform all rows in every run. */
  boolean snapshot() default false;

  /**
   * Lets an {@link Incremental} transform go on when rows of this table are updated or deleted. The
   * parameter is an {@link InputHandle}, whose {@code removed()} has the old rows.
   */
  boolean changes() default false;
}
