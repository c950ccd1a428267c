package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a transform only the rows that its inputs gained since its last run, where it can. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Incremental {
  /** The default of {@link #semanticVersion}, which counts as version 1. */
  int UNSTATED = Integer.MIN_VALUE;

  /**
   * Raise it to rebuild the outputs. Once it is stated, changed code or parameters alone leave
   * earlier rows as they are.
   */
  int semanticVersion() default UNSTATED;

  /**
   * Fails rather than rebuilds, except at the first build, a new semantic version or a full
   * refresh.
   */
  boolean requireIncremental() default false;

  /** Goes on when files that were read are gone. */
  boolean allowRetention() default false;

  /**
   * Says that one result for each batch is what is meant, as with a count of each delivery. Without
   * it, a plan whose batches would not add up to a rebuild is refused.
   */
  boolean perBatch() default false;
}
