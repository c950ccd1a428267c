package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose methods are transforms, or a static method that returns a {@link
 * PipelineDefinition}. A class is made once for each run, by its no-argument constructor, and is
 * called from several threads. Classes that share a name form one pipeline.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Pipeline {
  /** The class's simple name by default, or the name of the definition that the method returns. */
  String name() default "";

  /** The engine of transforms that are not pinned, unless the command or the project names one. */
  String engine() default "";
}
