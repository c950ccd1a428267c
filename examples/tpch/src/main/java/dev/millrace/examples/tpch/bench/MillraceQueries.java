package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.Tpch;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.export.Format;
import java.nio.file.Path;

/**
 * Previews each TPC-H query, from planning to its last row. Arguments: the folder of tables, and
 * the engine.
 */
public final class MillraceQueries {
  private MillraceQueries() {}

  public static void main(String[] arguments) throws Exception {
    try (Millrace millrace =
        Tpch.over(Path.of(arguments[0]), Format.PARQUET).engine(arguments[1]).build()) {
      startEngine(millrace);
      for (String query : Tpch.QUERIES) {
        measure(millrace, query, query);
      }
    }
  }

  /** The first timed query would else pay for that, as no peer's does. */
  static void startEngine(Millrace millrace) {
    Runs.requireSuccess(millrace.preview(RunOptions.ALL.selecting("q06")));
  }

  static void measure(Millrace millrace, String query, String label) throws Exception {
    Stopwatch.measure(
        label,
        () -> Runs.requireSuccess(millrace.preview(RunOptions.ALL.selecting(query))).rows(query),
        rows -> Digest.of(rows.read()));
  }
}
