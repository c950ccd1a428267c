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

  static void run(Bench bench) throws Exception {
    for (long rows : new long[] {Inputs.SMALL_ROWS, bench.inputs().largeRows()}) {
      String size = String.format(Locale.ROOT, ", %,d rows", rows);
      Path folder = bench.inputs().varied(rows);
      Measurements measured =
          bench.java(WideFeatures.class, HEAP, folder, bench.newFolder()).measurements();
      for (String name : measured.names()) {
        if (measured.names().contains(WideFeatures.PEER + name)) {
          bench
              .report()
              .compare(
                  name + size,
                  measured.get(name),
                  "DuckDB",
                  measured.get(WideFeatures.PEER + name),
                  Goal.NONE);
        } else if (!name.startsWith(WideFeatures.PEER)) {
          bench.report().alone(name + size, measured.get(name));
        }
      }
      bench.prepareCommand();
      Path file = folder.resolve("rows.parquet");
      Path warehouse = bench.newFolder();
      command(
          bench,
          "generator of ten batches, whole process" + size,
          "run",
          bench.sourceOf(Batches.class),
          "--source",
          "input=" + file,
          "--warehouse",
          warehouse,
          "--force");
      command(
          bench,
          "`dataset show`, whole process" + size,
          "dataset",
          "show",
          "batches",
          "--warehouse",
          warehouse);
      command(
          bench,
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

  private static void command(Bench bench, String work, Object... arguments) throws Exception {
    List<Measurement> runs = new ArrayList<>();
    for (int run = 0; run < bench.runs(); run++) {
      runs.add(new Measurement(bench.millrace(arguments).seconds(), Digest.NONE));
    }
    bench.report().alone(work, Measurement.median(runs));
  }
}
