package dev.millrace.runtime.run;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets whoever captures standard output add a line to the log of the transform that printed it. */
public final class TransformLog {
  private static final ThreadLocal<@Nullable Consumer<String>> CURRENT = new ThreadLocal<>();

  private TransformLog() {}

  /** Logs the line if this thread is running a transform or a hook. */
  public static void offer(String line) {
    Consumer<String> log = CURRENT.get();
    if (log != null) {
      log.accept(line);
    }
  }

  static <T> T during(Consumer<String> log, Supplier<T> work) {
    CURRENT.set(log);
    try {
      return work.get();
    } finally {
      CURRENT.remove();
    }
  }
}
