package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.bench.pipeline.Batches;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Many features, on small and on large inputs, to find the worst gap. DuckDB is the yardstick where
 * it has the feature.
 */
final class WideGroup {
  private static final int HEAP = 6;

  private WideGroup() {}

  static void run(Harness harness) throws Exception {
    for (long rows : new long[] {Inputs.SMALL_ROWS, harness.inputs().largeRows()}) {
      String size = String.format(Locale.ROOT, ", %,d rows", rows);
      Path folder = harness.inputs().varied(rows);
      Measurements measured =
          harness.java(WideFeatures.class, HEAP, folder, harness.newFolder()).measurements();
      for (String name : measured.names()) {
        if (measured.names().contains(WideFeatures.PEER + name)) {
          harness
              .report()
              .compare(
                  name + size,
                  measured.get(name),
                  "DuckDB",
                  measured.get(WideFeatures.PEER + name),
                  rows == Inputs.SMALL_ROWS
                      ? Goal.NONE
                      : Goal.within(name.equals("read JSON Lines") ? 1.3 : 1.5));
        } else if (!name.startsWith(WideFeatures.PEER)) {
          harness.report().alone(name + size, measured.get(name));
        }
      }
      harness.prepareCommand();
      Path file = folder.resolve("rows.parquet");
      Path warehouse = harness.newFolder();
      command(
          harness,
          "generator of ten batches, whole process" + size,
          "run",
          harness.sourceOf(Batches.class),
          "--source",
          "input=" + file,
          "--warehouse",
          warehouse,
          "--force");
      command(
          harness,
          "`dataset show`, whole process" + size,
          "dataset",
          "show",
          "batches",
          "--warehouse",
          warehouse);
      command(
          harness,
          "`dataset show` of all as CSV, whole process" + size,
          "dataset",
          "show",
          file,
          "--limit",
          "all",
          "--format",
          "csv");
    }
  }

  private static void command(Harness harness, String work, Object... arguments) throws Exception {
    List<Measurement> runs = new ArrayList<>();
    for (int run = 0; run < harness.runs(); run++) {
      runs.add(new Measurement(harness.millrace(arguments).seconds(), Digest.NONE));
    }
    harness.report().alone(work, Measurement.median(runs));
  }
}
