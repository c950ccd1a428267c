package dev.millrace.engine.spark.translate;

import java.util.Locale;
import org.apache.spark.unsafe.types.UTF8String;

/** Spark's own upper and lower follow the JVM's locale. Generated code calls these instead. */
public final class LetterCase {
  private LetterCase() {}

  public static UTF8String upper(UTF8String text) {
    return text.isFullAscii()
        ? text.toUpperCaseAscii()
        : UTF8String.fromString(text.toString().toUpperCase(Locale.ROOT));
  }

  public static UTF8String lower(UTF8String text) {
    return text.isFullAscii()
        ? text.toLowerCaseAscii()
        : UTF8String.fromString(text.toString().toLowerCase(Locale.ROOT));
  }

  public static UTF8String capitalize(UTF8String text) {
    return lower(text).toTitleCase();
  }
}
