package dev.millrace.engine.spark.failure;

import dev.millrace.api.MillraceException;
import dev.millrace.engine.spark.translate.SparkErrors;
import java.nio.channels.ClosedByInterruptException;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;

/** What a caller is told when work on Spark ends in an exception. */
public final class Failures {
  /** Carries a checked exception, which Scala code throws without declaring it. */
  private static final class Undeclared extends RuntimeException {
    private Undeclared(Exception cause) {
      super(cause.getMessage(), cause);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // Users should see the cause's type, not ours.
    public String toString() {
      return String.valueOf(getCause());
    }
  }

  private Failures() {}

  /** The failure and its causes, outermost first. */
  public static Stream<Throwable> chain(Throwable failure) {
    return ExceptionUtils.stream(failure);
  }

  public static boolean isInterruption(Throwable failure) {
    return chain(failure)
        .anyMatch(
            cause ->
                cause instanceof InterruptedException
                    || cause instanceof ClosedByInterruptException);
  }

  public static RuntimeException unchecked(Exception failure) {
    return failure instanceof RuntimeException unchecked ? unchecked : new Undeclared(failure);
  }

  public static MillraceException outOfMemory(Throwable failure) {
    return new MillraceException(
        ("Spark ran out of memory. This process has a heap of %d MB: give it more, as in MILLRACE_OPTS=-Xmx16g."
                + " On a cluster, raise spark.executor.memory or spark.driver.memory.")
            .formatted(Runtime.getRuntime().maxMemory() >> 20),
        failure);
  }

  /** Leaves an exception alone unless it is an interruption or one of Spark's that we know. */
  public static Exception translate(Exception failure) {
    if (failure instanceof MillraceException || failure instanceof CancellationException) {
      return failure;
    }
    if (chain(failure).anyMatch(OutOfMemoryError.class::isInstance)) {
      return outOfMemory(failure);
    }
    if (isInterruption(failure)) {
      Thread.currentThread().interrupt();
      CancellationException cancelled =
          new CancellationException("Interrupted; Spark's jobs were cancelled");
      cancelled.initCause(failure);
      return cancelled;
    }
    if (chain(failure).noneMatch(SparkThrowable.class::isInstance)) {
      return failure;
    }
    RuntimeException translated = SparkErrors.translate(unchecked(failure));
    return translated instanceof MillraceException ? translated : failure;
  }
}
