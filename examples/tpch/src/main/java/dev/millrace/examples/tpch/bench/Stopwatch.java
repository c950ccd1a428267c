package dev.millrace.examples.tpch.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Times work inside a contender's JVM, by the same rule for all of them. */
public final class Stopwatch {
  static final String RUNS = "benchmark.runs";

  private static final double WARM_UP_SECONDS = 1;
  private static final int MOST_WARM_UPS = 5;

  /** A first run this long has spent little of its time on warming up, so it counts. */
  private static final double LONG_SECONDS = 10;

  private Stopwatch() {}

  /** Looks at a result, outside the measured time. */
  public interface Digester<T> {
    Digest digest(T result) throws Exception;
  }

  /** Warms up, prints the median time of the runs, and gives the last result. */
  public static <T> T measure(String name, Callable<T> work, Digester<T> digester)
      throws Exception {
    List<Measurement> timed = new ArrayList<>();
    double warmed = 0;
    for (int run = 0; ; run++) {
      long started = System.nanoTime();
      T result = work.call();
      double seconds = secondsSince(started);
      if (seconds >= LONG_SECONDS || warmed >= WARM_UP_SECONDS || run >= MOST_WARM_UPS) {
        timed.add(new Measurement(seconds, Digest.NONE));
      }
      warmed += seconds;
      if (timed.size() == runs()) {
        print(name, new Measurement(Measurement.median(timed).seconds(), digester.digest(result)));
        return result;
      }
    }
  }

  static int runs() {
    return Integer.getInteger(RUNS, 1);
  }

  static void print(String name, Measurement measurement) {
    System.out.println(Measurements.line(name, measurement));
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
