package dev.millrace.runtime.code;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;

/** Describes objects of Java's own classes, whose fields are closed to reflection. */
final class JavaValues {
  private JavaValues() {}

  /** Text that is equal for equal values, or nothing when there is no way to tell. */
  static Optional<String> describe(Object value) {
    if (value instanceof CharSequence
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Path
        || value instanceof Charset
        || value instanceof AtomicBoolean
        || value instanceof Locale
        || value.getClass().getPackageName().equals("java.time")) {
      return Optional.of(value.toString());
    }
    if (value instanceof DateTimeFormatter format) {
      // A part such as parseDefaulting prints only its address.
      return Optional.of(
              Arrays.asList(format, format.getLocale(), format.getZone(), format.getResolverStyle())
                  .toString())
          .filter(text -> !text.contains("DateTimeFormatterBuilder$"));
    }
    if (value instanceof SimpleDateFormat format) {
      // Its serial form holds the moment at which it was made.
      return Optional.of(
          Arrays.deepToString(
              new Object[] {
                format.toPattern(),
                format.getTimeZone().getID(),
                format.isLenient(),
                format.getDateFormatSymbols().getMonths(),
                format.getCalendar().getFirstDayOfWeek()
              }));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      return Optional.empty();
    }
    return Optional.of(new Digest().add(bytes.toByteArray()).finish());
  }

  /** Whether the object only logs, traces or coordinates threads, and so gives no rows. */
  static boolean isMachinery(Object value) {
    String name = value.getClass().getName();
    return value.getClass() == Object.class
        || value instanceof PrintStream
        || value instanceof Executor
        || value instanceof CountDownLatch
        || value instanceof Semaphore
        || value instanceof CyclicBarrier
        || name.startsWith("java.util.concurrent.locks.")
        || value instanceof Logger
        || value instanceof System.Logger
        || value instanceof StackTraceElement
        || name.endsWith(".Logger");
  }
}
