package dev.millrace.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.run.TransformLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Takes over {@code System.out} and {@code System.err} until it is closed, so that what transforms
 * and libraries print is masked, reaches the transform's log, and never breaks a JSON document.
 */
public final class Printing implements AutoCloseable {
  private static final ThreadLocal<Boolean> OFFERING = ThreadLocal.withInitial(() -> false);

  private final PrintStream originalOut = System.out;
  private final PrintStream originalErr = System.err;
  private final PrintStream out;
  private final PrintStream err;

  /** Each consumer gets whole lines. */
  public Printing(Consumer<String> outLines, Consumer<String> errLines) {
    out = new PrintStream(new Lines(outLines), true, UTF_8);
    err = new PrintStream(new Lines(errLines), true, UTF_8);
    System.setOut(out);
    System.setErr(err);
  }

  /** Whether the line that this thread is logging was printed, and so is shown already. */
  static boolean isShown() {
    return OFFERING.get();
  }

  @Override
  public void close() {
    System.setOut(originalOut);
    System.setErr(originalErr);
    out.close();
    err.close();
  }

  /** Keeps each thread's unfinished line apart, as transforms print side by side. */
  private static final class Lines extends OutputStream {
    private final Map<Thread, ByteArrayOutputStream> unfinished = new ConcurrentHashMap<>();
    private final Consumer<String> show;

    Lines(Consumer<String> show) {
      this.show = show;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      for (int at = from; at < from + length; at++) {
        ByteArrayOutputStream line =
            unfinished.computeIfAbsent(
                Thread.currentThread(), thread -> new ByteArrayOutputStream());
        if (bytes[at] == '\n') {
          unfinished.remove(Thread.currentThread());
          finish(line.toString(UTF_8).stripTrailing());
        } else {
          line.write(bytes[at]);
        }
      }
    }

    private void finish(String line) throws IOException {
      // What is printed while a line is being logged is not logged in turn.
      if (!OFFERING.get()) {
        OFFERING.set(true);
        try {
          TransformLog.offer(line);
        } finally {
          OFFERING.remove();
        }
      }
      try {
        show.accept(line);
      } catch (UncheckedIOException e) {
        // A PrintStream swallows this, so a closed pipe does not fail the transform that prints.
        throw new IOException(e);
      }
    }

    @Override
    public void close() {
      unfinished.values().forEach(line -> show.accept(line.toString(UTF_8)));
      unfinished.clear();
    }
  }
}
