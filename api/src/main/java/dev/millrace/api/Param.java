package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Fills a parameter from {@code --param} or {@code params}. {@link ParamSpec} lists the types. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Param {
  /** Stands for no default, as an annotation cannot hold null. */
  String REQUIRED = "\0";

  /** The parameter's name. */
  String value();

  /** Written as on the command line. Without it, the parameter must be given. */
  String defaultValue() default REQUIRED;
}
