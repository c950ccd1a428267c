package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that takes nothing and returns a transform's checks, as a {@code List<Check>} or
 * one {@link Check}. They apply to each of its frame outputs, unless narrowed.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Checks {
  /** The transform's name. */
  String value();

  /** Checks this input instead: its alias, or the name of the transform that it comes from. */
  String input() default "";

  /** Checks only this output: its name or its dataset's alias. */
  String output() default "";
}
