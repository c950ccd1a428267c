package dev.millrace.examples.tpch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A preview of the shop example as a whole process. Each contender writes its results as JSON
 * Lines.
 */
final class PreviewGroup {
  private static final String WORK = "`preview --engine local` of the shop";
  private static final int LEAST_QUICK_RUNS = 5;

  private PreviewGroup() {}

  private interface Program {
    Bench.Finished run(Path export) throws Exception;
  }

  static void run(Bench bench) throws Exception {
    bench.prepareCommand();
    int quickRuns = Math.max(LEAST_QUICK_RUNS, bench.runs());
    Program local = export -> preview(bench, "local", export);
    Program pandas = export -> bench.python("shop.py", StoredGroups.SHOP.resolve("data"), export);
    local.run(bench.newFolder());
    pandas.run(bench.newFolder());
    Measurement ours = measure(bench, quickRuns, local);
    bench
        .report()
        .compare(WORK, ours, "a pandas script", measure(bench, quickRuns, pandas), Goal.within(2));
    bench
        .report()
        .compare(
            WORK,
            ours,
            "the same on Spark",
            measure(bench, bench.runs(), export -> preview(bench, "spark", export)),
            Goal.faster(15));
  }

  private static Bench.Finished preview(Bench bench, String engine, Path export) throws Exception {
    return bench.millrace(
        "preview",
        StoredGroups.SHOP,
        "--engine",
        engine,
        "--warehouse",
        bench.newFolder(),
        "--export",
        export,
        "--format",
        "jsonl");
  }

  private static Measurement measure(Bench bench, int runs, Program program) throws Exception {
    List<Measurement> measured = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Path export = bench.newFolder();
      measured.add(new Measurement(program.run(export).seconds(), digest(export)));
    }
    return Measurement.median(measured);
  }

  private static Digest digest(Path export) throws IOException {
    ObjectMapper json = new ObjectMapper();
    Digest digest = Digest.NONE;
    try (Stream<Path> files = Files.walk(export)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        List<List<?>> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
          rows.add(json.readTree(line).valueStream().map(PreviewGroup::value).toList());
        }
        digest = digest.plus(Digest.of(rows));
      }
    }
    return digest;
  }

  private static Object value(JsonNode json) {
    return json.isNumber() ? json.numberValue() : json.toString();
  }
}
