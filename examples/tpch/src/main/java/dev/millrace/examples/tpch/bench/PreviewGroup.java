package dev.millrace.examples.tpch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A preview of the shop example as a whole process. Each contender writes its results as JSON
 * Lines.
 */
final class PreviewGroup {
  private static final String WORK = "`preview --engine local` of the shop";
  private static final String PANDAS = "a pandas script";
  private static final int QUICK_RUNS_IN_A_TURN = 3;

  private PreviewGroup() {}

  private interface Program {
    Harness.Finished run(Path export) throws Exception;
  }

  static void run(Harness harness) throws Exception {
    harness.prepareCommand();
    Program local = export -> preview(harness, StoredGroups.SHOP, "local", export);
    Program spark = export -> preview(harness, StoredGroups.SHOP, "spark", export);
    Program pandas = export -> harness.python("shop.py", StoredGroups.SHOP.resolve("data"), export);
    Program edited = export -> preview(harness, editedShop(harness), "local", export);
    local.run(harness.newFolder());
    pandas.run(harness.newFolder());
    List<Measurement> locally = new ArrayList<>();
    List<Measurement> afterEdits = new ArrayList<>();
    List<Measurement> byPandas = new ArrayList<>();
    List<Measurement> onSpark = new ArrayList<>();
    for (int turn = 0; turn < harness.runs(); turn++) {
      for (int run = 0; run < QUICK_RUNS_IN_A_TURN; run++) {
        locally.add(measure(harness, local));
        afterEdits.add(measure(harness, edited));
        byPandas.add(measure(harness, pandas));
      }
      onSpark.add(measure(harness, spark));
    }
    Measurement ours = Measurement.median(locally);
    Measurement script = Measurement.median(byPandas);
    harness.report().compare(WORK, ours, PANDAS, script, Goal.within(2));
    harness
        .report()
        .compare(WORK, ours, "the same on Spark", Measurement.median(onSpark), Goal.faster(15));
    harness
        .report()
        .compare(
            WORK + ", after an edit", Measurement.median(afterEdits), PANDAS, script, Goal.NONE);
  }

  /**
   * The shop's SQL twin beside the Java shop after an edit. SQL has no cache that an edit clears.
   */
  static void ofSql(Harness harness) throws Exception {
    harness.prepareCommand();
    Program sql =
        export -> preview(harness, StoredGroups.SHOP.resolveSibling("shop-sql"), "local", export);
    Program java = export -> preview(harness, editedShop(harness), "local", export);
    sql.run(harness.newFolder());
    List<Measurement> inSql = new ArrayList<>();
    List<Measurement> inJava = new ArrayList<>();
    for (int run = 0; run < harness.runs() * QUICK_RUNS_IN_A_TURN; run++) {
      inSql.add(measure(harness, sql));
      inJava.add(measure(harness, java));
    }
    harness
        .report()
        .compare(
            WORK + " in SQL",
            Measurement.median(inSql),
            "in Java, after an edit",
            Measurement.median(inJava),
            Goal.NO_SLOWER);
  }

  /** A copy of the shop's source that the command has not compiled before. */
  private static Path editedShop(Harness harness) throws IOException {
    Path source = StoredGroups.SHOP.resolve("src/main/java/dev/millrace/examples/shop/Shop.java");
    return Files.writeString(
        harness.newFolder().resolve("Shop.java"),
        Files.readString(source) + "// " + UUID.randomUUID());
  }

  private static Harness.Finished preview(Harness harness, Path target, String engine, Path export)
      throws Exception {
    return harness.millrace(
        "preview",
        target,
        "--config",
        StoredGroups.SHOP,
        "--engine",
        engine,
        "--warehouse",
        harness.newFolder(),
        "--export",
        export,
        "--format",
        "jsonl");
  }

  private static Measurement measure(Harness harness, Program program) throws Exception {
    Path export = harness.newFolder();
    return new Measurement(program.run(export).seconds(), digest(export));
  }

  static Digest digest(Path export) throws IOException {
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
