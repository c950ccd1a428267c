package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method as a step of a pipeline. Each parameter is an {@link Input}, a {@link Param}, an
 * {@link Output} or the {@link TransformContext}. The method returns a frame, a record of frames,
 * any other value, or nothing.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Transform {
  /** The method's name by default. */
  String name() default "";

  String description() default "";

  /** For selectors such as {@code tag:staging}. */
  String[] tags() default {};

  /** Pins the transform to an engine. A signature with an engine's own frame type does so too. */
  String engine() default "";

  /** Transforms that must end first, although no rows come from them. */
  String[] depends() default {};

  /** Stores each result that has no {@link Output} under its own name. */
  boolean materialized() default false;

  /** The partition columns of each stored output that names none itself. */
  String[] partitionBy() default {};

  /** Runs even when nothing that Millrace can see has changed. */
  boolean always() default false;

  /** How many more times the transform is tried after a failure. */
  int retries() default 0;

  /** How long one try may take, such as {@code 90s}, {@code 15m} or {@code 2h}. */
  String timeout() default "";
}
