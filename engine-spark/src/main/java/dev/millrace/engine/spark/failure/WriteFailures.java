package dev.millrace.engine.spark.failure;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.CommitConflictException;
import dev.millrace.api.spi.Materializer;
import java.io.File;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;

/** Says why a table could not be written, without Spark's layers of causes. */
public final class WriteFailures {
  private static final String RAISED = "millrace-write: ";

  private WriteFailures() {}

  /** The text for Spark's {@code raise_error} that {@link #explain} knows again. */
  public static String raised(String problem) {
    return RAISED + problem;
  }

  public static MillraceException cannotWrite(URI table, String problem) {
    return new Explained(table, problem, null);
  }

  public static MillraceException movedOn(URI table, long expected) {
    String was =
        expected == Materializer.NO_TABLE ? "it did not exist" : "it was at version " + expected;
    return new CommitConflictException(
        "Cannot write the table %s: %s when this run read it, and another writer has changed it since. Nothing was committed; run again."
            .formatted(display(table), was));
  }

  public static RuntimeException explain(URI table, RuntimeException failure) {
    List<Throwable> chain = Failures.chain(failure).toList();
    for (Throwable cause : chain) {
      if (cause instanceof SparkThrowable error) {
        String text = error.getMessageParameters().getOrDefault("errorMessage", "");
        if (text.startsWith(RAISED)) {
          return new Explained(table, text.substring(RAISED.length()), failure);
        }
      }
    }
    if (failure instanceof CancellationException || failure instanceof MillraceException) {
      return failure;
    }
    for (Throwable cause : chain) {
      if (String.valueOf(cause.getMessage())
          .matches(
              "(?s).*(No space left on device|Disk quota exceeded|not enough space on the disk).*")) {
        return new Explained(
            table,
            "the disk is full. Earlier versions are intact; free some space and run again.",
            failure);
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    return new Explained(
        table, Objects.requireNonNullElse(root.getMessage(), root.toString()), failure);
  }

  public static String display(URI table) {
    return "file".equals(table.getScheme())
        ? new File(table).getPath()
        : new Path(table).toString();
  }

  private static final class Explained extends MillraceException {
    Explained(URI table, String problem, @Nullable Throwable cause) {
      super("Cannot write the table %s: %s".formatted(display(table), problem), cause);
    }
  }
}
