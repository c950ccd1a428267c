package dev.millrace.examples.tpch.bench;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.examples.tpch.bench.peer.DuckDb;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.export.Format;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tech.tablesaw.api.Table;

/**
 * Times each feature on the local engine and then in DuckDB. Arguments: the folder of inputs, and
 * an empty one.
 */
public final class WideFeatures {
  static final String PEER = "DuckDB: ";

  private WideFeatures() {}

  public static void main(String[] arguments) throws Exception {
    Path inputs = Path.of(arguments[0]);
    Path file = inputs.resolve("rows.parquet");
    try (LocalFrames local = new LocalFrames();
        DuckDb db = new DuckDb()) {
      MemorySource rows = local.compute(local.open(file));
      db.keep("rows", "FROM " + DuckDb.quote(file));
      for (Feature feature : Feature.ALL) {
        Stopwatch.measure(
            feature.name(),
            () -> local.compute(feature.frame().apply(local.frame(rows))),
            LocalFrames::numbers);
        Stopwatch.measure(
            PEER + feature.name(), () -> db.keep("result", feature.sql()), db::numbers);
      }
      for (Map.Entry<String, String> input : Inputs.VARIED) {
        Path path = inputs.resolve(input.getValue());
        Stopwatch.measure(
            "read " + input.getKey(), () -> local.compute(local.open(path)), LocalFrames::numbers);
        Stopwatch.measure(
            PEER + "read " + input.getKey(),
            () -> db.keep("result", "FROM " + DuckDb.quote(path)),
            db::numbers);
      }
      for (Format format : List.of(Format.PARQUET, Format.JSONL, Format.CSV)) {
        Path out = Path.of(arguments[1], "export." + format.name().toLowerCase(Locale.ROOT));
        Stopwatch.measure(
            "export " + format, () -> export(format, rows, out), unused -> Digest.NONE);
        Stopwatch.measure(
            PEER + "export " + format, () -> db.copy("FROM rows", out), unused -> Digest.NONE);
      }
    }
    try (Millrace millrace =
        Millrace.builder().source("input", file.toString()).pipeline(Native.class).build()) {
      Stopwatch.measure(
          "Parquet through a Tablesaw transform",
          () -> Runs.requireSuccess(millrace.preview(RunOptions.ALL)),
          unused -> Digest.NONE);
    }
  }

  private static long export(Format format, MemorySource rows, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      return format.write(rows.schema(), rows.read(), out);
    }
  }

  /** Costs only the way into a Tablesaw table and out again. */
  @Pipeline(name = "native")
  public static final class Native {
    @Transform
    public Table same(@Input("input") Table rows) {
      return rows;
    }
  }
}
