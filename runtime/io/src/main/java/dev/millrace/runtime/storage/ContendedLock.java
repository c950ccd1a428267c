package dev.millrace.runtime.storage;

import dev.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** What every kind of lock shares: waiting for it, and saying who has it. */
abstract class ContendedLock implements WriterLock {
  /** Takes the lock for {@code writer} unless someone else has it. */
  abstract boolean tryAcquire(String writer) throws IOException;

  /** Who has the lock, after {@link #tryAcquire} failed. */
  abstract String holder() throws IOException;

  abstract Duration retryInterval();

  final WriterLock await(Location root, Duration patience, Consumer<String> waiting) {
    long start = System.nanoTime();
    try {
      for (boolean told = false; !tryAcquire(thisWriter()); told = true) {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) >= 0) {
          throw new MillraceException(
              "Another writer is using the warehouse %s: %s. Run again when it has finished."
                  .formatted(root, holder()));
        }
        if (!told) {
          waiting.accept(holder());
        }
        Thread.sleep(retryInterval().toMillis());
      }
      return this;
    } catch (IOException e) {
      String cause =
          e instanceof AccessDeniedException
              ? "no permission for " + e.getMessage()
              : e.getMessage();
      throw new MillraceException(
          "Cannot write to the warehouse %s: %s. Make it writable, or choose another with --warehouse."
              .formatted(root, cause),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MillraceException("Interrupted while waiting for the warehouse " + root, e);
    }
  }

  static MillraceException lost(Object lock, String how) {
    return new MillraceException(
        "Lost the writer's lock %s: %s. Nothing more was committed; run again."
            .formatted(lock, how));
  }

  private static String thisWriter() {
    return "process %s of %s, since %s"
        .formatted(
            ProcessHandle.current().pid(),
            System.getProperty("user.name"),
            Instant.now().truncatedTo(ChronoUnit.SECONDS));
  }
}
