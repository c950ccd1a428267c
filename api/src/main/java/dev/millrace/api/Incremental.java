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
  /** Raise it to rebuild the outputs. Changed code alone leaves earlier rows as they are. */
  int semanticVersion() default 1;

  /**
   * Fails rather than rebuilds, except at the first build, a new semantic version or a full
   * refresh.
   */
  boolean requireIncremental() default false;

  /** Goes on when files that were read are gone. */
  boolean allowRetention() default false;
}
