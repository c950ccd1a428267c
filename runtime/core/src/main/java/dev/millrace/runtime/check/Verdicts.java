package dev.millrace.runtime.check;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Frame;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the checks of one transform came out, over all its inputs, outputs and batches. */
public final class Verdicts {
  private static final int SAMPLE_ROWS = 5;
  private static final int SAMPLE_VALUE_LENGTH = 60;

  /** Rows for a quarantine, from the input or output {@code target}. */
  public record Rejects(DatasetName quarantine, CheckSpec.Side side, String target, Frame rows) {}

  private final Map<List<Object>, CheckResult> results = new LinkedHashMap<>();
  private final List<String> samples = new ArrayList<>();
  private final List<Rejects> rejects = new ArrayList<>();

  public synchronized List<CheckResult> results() {
    return List.copyOf(results.values());
  }

  /** Hands over the rejects collected since the last call. */
  public synchronized List<Rejects> takeRejects() {
    List<Rejects> taken = List.copyOf(rejects);
    rejects.clear();
    return taken;
  }

  public synchronized void throwIfFailed() {
    List<String> failures =
        results.values().stream()
            .filter(result -> !result.passed() && result.action() == Check.Action.FAIL)
            .map(
                result ->
                    "check '"
                        + result.name()
                        + "' failed on "
                        + result.target()
                        + ": "
                        + result.message())
            .toList();
    if (!failures.isEmpty()) {
      throw new CheckFailure(String.join("\n", failures), samples);
    }
  }

  public synchronized void reject(Rejects rows) {
    rejects.add(rows);
  }

  /**
   * Adds to the count of rows that broke a check. The rows are only read when the check fails the
   * transform.
   */
  void countRows(CheckSpec spec, Check check, long violations, Frame broken) {
    if (violations > 0 && check.action() == Check.Action.FAIL) {
      sample(check, broken);
    }
    synchronized (this) {
      CheckResult earlier = results.get(List.of(spec.side(), spec.target(), check));
      long total = violations + (earlier == null ? 0 : earlier.violations());
      put(
          spec,
          check,
          total,
          total == 0 ? "" : total + (total == 1 ? " row breaks it" : " rows break it"));
    }
  }

  /** Sets the verdict of a check about the whole dataset, replacing that of an earlier batch. */
  synchronized void put(CheckSpec spec, Check check, long violations, String message) {
    results.put(
        List.of(spec.side(), spec.target(), check),
        new CheckResult(check.name(), spec.target(), check.action(), violations, message));
  }

  private void sample(Check check, Frame broken) {
    List<String> names = broken.schema().names();
    for (List<@Nullable Object> row : Frames.rows(broken.limit(SAMPLE_ROWS))) {
      String line =
          IntStream.range(0, names.size())
              .mapToObj(column -> names.get(column) + "=" + brief(row.get(column)))
              .collect(Collectors.joining(", ", check.name() + ": ", ""));
      synchronized (this) {
        samples.add(line);
      }
    }
  }

  private static String brief(@Nullable Object value) {
    String text =
        value instanceof byte[] bytes
            ? bytes.length + " bytes"
            : value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    return text.length() > SAMPLE_VALUE_LENGTH ? "(" + text.length() + " characters)" : text;
  }
}
