package dev.millrace.examples.tpch.bench;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.Check;
import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes of {@code lineitem} through the Java API in one warm JVM: with checks, without, and 1%
 * more.
 */
public final class WarmGroup {
  private static final int HEAP = 6;
  private static final Path PROCESS_IO = Path.of("/proc/self/io");

  private static final List<Check> ROW_CHECKS =
      List.of(
          Check.notNull("l_orderkey"),
          Check.notNull("l_shipdate"),
          Check.that("quantity", col("l_quantity").between(1, 50)),
          Check.that("price", col("l_extendedprice").gt(0)),
          Check.that("discount", col("l_discount").between(0, 0.1)),
          Check.that("tax", col("l_tax").between(0, 0.08)),
          Check.that("flag", col("l_returnflag").isIn("A", "N", "R")),
          Check.that("status", col("l_linestatus").isIn("F", "O")),
          Check.that("received_after_shipping", col("l_receiptdate").gt(col("l_shipdate"))),
          Check.that("mode", col("l_shipmode").rlike("^[A-Z ]+$")));

  private WarmGroup() {}

  static void run(Harness harness) throws Exception {
    Measurements ours =
        harness
            .java(
                WarmGroup.class,
                HEAP,
                harness.inputs().shuffledCsv("lineitem"),
                harness.inputs().onePercent(),
                harness.newFolder())
            .measurements();
    harness
        .report()
        .compare(
            "`lineitem` with ten row checks",
            ours.get("checked"),
            "no checks",
            ours.get("plain"),
            Goal.within(1.15));
    Measurement append = ours.get("append");
    Measurement rebuild = ours.get("plain");
    harness
        .report()
        .compare(
            "1% append to `lineitem`" + megabytes(ours, "append"),
            new Measurement(append.seconds(), Digest.NONE),
            "a rebuild" + megabytes(ours, "plain"),
            new Measurement(rebuild.seconds(), Digest.NONE),
            Goal.faster(10));
  }

  private static String megabytes(Measurements measured, String name) {
    long bytes = measured.get(name + " bytes").digest().rows();
    return bytes == 0 ? "" : ", reading " + bytes / 1_000_000 + " MB";
  }

  /** Arguments: lineitem.csv, a file with 1% of its rows, and an empty folder. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[2]);
    Path input = Files.createDirectory(folder.resolve("input"));
    Path extra = Path.of(arguments[1]);
    try (Millrace millrace =
        Millrace.builder()
            .baseFolder(folder)
            .source("input", "input")
            .pipeline(pipeline())
            .build()) {
      RunOptions checked = RunOptions.ALL.selecting("checked");
      RunOptions plain = RunOptions.ALL.selecting("plain");
      for (int file = 0; file < 3; file++) {
        Files.copy(extra, input.resolve("warm-up-" + file + ".csv"));
        time(millrace, checked);
        time(millrace, plain);
      }
      Location.of(input).delete();
      Files.copy(Path.of(arguments[0]), Files.createDirectory(input).resolve("lineitem.csv"));
      List<Run> withChecks = new ArrayList<>();
      List<Run> without = new ArrayList<>();
      for (int run = 0; run < Stopwatch.runs(); run++) {
        withChecks.add(time(millrace, checked.fullyRefreshed()));
        without.add(time(millrace, plain.fullyRefreshed()));
      }
      List<Run> appends = new ArrayList<>();
      for (int run = 0; run < Math.max(3, Stopwatch.runs()); run++) {
        Files.copy(extra, input.resolve("more-" + run + ".csv"));
        appends.add(time(millrace, plain));
      }
      long newRows = Files.readAllLines(extra).size() - 1L;
      if (appends.stream().anyMatch(append -> append.rows() != newRows)) {
        throw new IllegalStateException("Appends of " + newRows + " rows wrote " + appends);
      }
      print("checked", withChecks);
      print("plain", without);
      print("append", appends);
    }
  }

  private static PipelineDefinition pipeline() {
    return PipelineDefinition.builder("warm")
        .add(load("plain"))
        .add(load("checked").checks(ROW_CHECKS))
        .build();
  }

  private static TransformBuilder load(String name) {
    StoreSpec store =
        new StoreSpec(
            new DatasetName(name), WriteMode.AUTO, List.of("l_shipmode"), KeySpec.NONE, false);
    return TransformDefinition.builder(name)
        .incremental()
        .input("input")
        .output(store)
        .compute(arguments -> arguments.frame("input"));
  }

  private record Run(double seconds, long rows, long bytesRead) {}

  private static Run time(Millrace millrace, RunOptions options) throws IOException {
    long bytes = bytesRead();
    long started = System.nanoTime();
    RunResult result = Runs.requireSuccess(millrace.run(options));
    return new Run(
        Stopwatch.secondsSince(started),
        result.transforms().get(0).outputs().get(0).rows(),
        bytesRead() - bytes);
  }

  private static void print(String name, List<Run> runs) {
    Stopwatch.print(
        name,
        Measurement.median(
            runs.stream()
                .map(run -> new Measurement(run.seconds(), new Digest(run.rows(), List.of())))
                .toList()));
    Stopwatch.print(
        name + " bytes",
        new Measurement(0, new Digest(runs.get(runs.size() - 1).bytesRead(), List.of())));
  }

  /** All that this process has read so far, where the system tells. */
  private static long bytesRead() throws IOException {
    return Files.isReadable(PROCESS_IO)
        ? Long.parseLong(Files.readAllLines(PROCESS_IO).get(0).replace("rchar: ", ""))
        : 0;
  }
}
