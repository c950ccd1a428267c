package dev.millrace.runtime.export;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/**
 * Encodes pieces of a file on all cores, and writes them in order on the calling thread. That
 * thread encodes too rather than wait, so a busy pool never holds it up.
 */
final class InOrder {
  /** Bytes that are ready for the file. */
  interface Encoded {
    void write() throws IOException;
  }

  private static final int MAX_PENDING = 2 * Runtime.getRuntime().availableProcessors() + 2;

  /** Many cores must not fill a small heap. */
  private static final long MAX_PENDING_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private final Deque<Task> pending = new ArrayDeque<>();
  private long pendingBytes;

  /** Adds a piece whose values take about that many bytes. */
  void add(Callable<Encoded> encoding, long bytes) throws IOException {
    Task task = new Task(encoding, bytes);
    // The first is left to the caller, so a file of one piece starts no thread.
    if (!pending.isEmpty()) {
      ForkJoinPool.commonPool().execute(task);
    }
    pending.add(task);
    pendingBytes += bytes;
    while (pending.size() > MAX_PENDING
        || pendingBytes > MAX_PENDING_BYTES
        || (!pending.isEmpty() && pending.getFirst().isDone())) {
      writeFirst();
    }
  }

  /** Writes all that was added. */
  void drain() throws IOException {
    while (!pending.isEmpty()) {
      writeFirst();
    }
  }

  private void writeFirst() throws IOException {
    Task first = pending.getFirst();
    pendingBytes -= first.bytes;
    for (Task task : pending) {
      if (!first.isDone()) {
        // This returns at once where another thread has the task.
        task.run();
      }
    }
    try {
      pending.removeFirst().get().write();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      } else if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new IOException(e.getCause());
    }
  }

  private static final class Task extends FutureTask<Encoded> {
    final long bytes;

    Task(Callable<Encoded> encoding, long bytes) {
      super(encoding);
      this.bytes = bytes;
    }
  }
}
