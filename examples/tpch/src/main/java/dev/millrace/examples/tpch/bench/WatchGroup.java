package dev.millrace.examples.tpch.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.examples.tpch.bench.peer.HandWritten;
import dev.millrace.runtime.storage.Location;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * {@code millrace watch} on a copy of the shop, from a change until that run's document is read.
 */
final class WatchGroup {
  private static final String SOURCE = "src/main/java/dev/millrace/examples/shop/Shop.java";
  private static final int ORDERS_IN_A_FILE = 20;
  private static final int WARM_UPS = 12;

  /** The peer's runs take many times as long, so it gets the warm-up's files in fewer of them. */
  private static final int PEER_WARM_UPS = 3;

  private WatchGroup() {}

  static void ofLandings(Harness harness) throws Exception {
    harness.prepareCommand();
    Path watched = copyOfShop(harness);
    List<Measurement> warm = new ArrayList<>();
    try (Session watch = new Session(harness, watched)) {
      for (int file = 0; file < WARM_UPS + harness.runs(); file++) {
        long started = System.nanoTime();
        land(watched.resolve("data/orders"), file);
        watch.awaitRun();
        warm.add(new Measurement(Stopwatch.secondsSince(started), Digest.NONE));
      }
    }
    Measurement ours = withTables(warm.subList(WARM_UPS, warm.size()), watched);

    Path restarted = copyOfShop(harness);
    Path batches = harness.newFolder();
    for (int file = 0; file < WARM_UPS; file++) {
      land(restarted.resolve("data/orders"), file);
      land(batches.resolve("a" + file % PEER_WARM_UPS), file);
    }
    harness.millrace("run", restarted);
    List<Measurement> cold = new ArrayList<>();
    for (int file = WARM_UPS; file < WARM_UPS + harness.runs(); file++) {
      land(restarted.resolve("data/orders"), file);
      land(batches.resolve("b" + file), file);
      cold.add(new Measurement(harness.millrace("run", restarted).seconds(), Digest.NONE));
    }
    String work = "`watch`: a file lands, until the shop's tables are committed";
    harness
        .report()
        .compare(work, ours, "a cold `run`", withTables(cold, restarted), Goal.faster(15));

    Path peer = harness.newFolder();
    List<Measurement> byHand =
        Files.readAllLines(
                harness
                    .java(
                        HandWritten.class,
                        4,
                        "warm-shop",
                        StoredGroups.SHOP.resolve("data"),
                        peer.resolve("warehouse"),
                        batches)
                    .output())
            .stream()
            .skip(PEER_WARM_UPS)
            .map(seconds -> new Measurement(Double.parseDouble(seconds), Digest.NONE))
            .toList();
    harness
        .report()
        .compare(
            work,
            ours,
            "hand-written Spark and Delta, warm",
            withTables(byHand, peer),
            Goal.faster(5));
  }

  /** The document has each result's number of rows, which must be the script's. */
  static void ofSaves(Harness harness) throws Exception {
    harness.prepareCommand();
    Path project = copyOfShop(harness);
    String source = Files.readString(project.resolve(SOURCE));
    List<Measurement> saves = new ArrayList<>();
    List<Measurement> script = new ArrayList<>();
    try (Session watch = new Session(harness, project, "--preview", "--engine", "local")) {
      for (int save = 0; save < WARM_UPS + 3 * harness.runs(); save++) {
        long started = System.nanoTime();
        Files.writeString(project.resolve(SOURCE), source + "// " + UUID.randomUUID());
        JsonNode run = watch.awaitRun();
        double seconds = Stopwatch.secondsSince(started);
        if (save >= WARM_UPS) {
          long rows =
              run.get("results")
                  .valueStream()
                  .mapToLong(result -> result.get("rows").asLong())
                  .sum();
          saves.add(new Measurement(seconds, new Digest(rows, List.of())));
          Path export = harness.newFolder();
          double theirs = harness.python("shop.py", project.resolve("data"), export).seconds();
          script.add(
              new Measurement(theirs, new Digest(PreviewGroup.digest(export).rows(), List.of())));
        }
      }
    }
    harness
        .report()
        .compare(
            "`watch --preview --engine local`: a save, until rows",
            Measurement.median(saves),
            "a pandas script",
            Measurement.median(script),
            Goal.faster(3));
  }

  private static Measurement withTables(List<Measurement> runs, Path project) throws IOException {
    return new Measurement(
        Measurement.median(runs).seconds(), StoredGroups.digest(project.resolve("warehouse")));
  }

  private static Path copyOfShop(Harness harness) throws IOException {
    Path copy = harness.newFolder();
    try (Stream<Path> data = Files.walk(StoredGroups.SHOP.resolve("data"))) {
      for (Path file :
          Stream.concat(
                  data.filter(Files::isRegularFile),
                  Stream.of(SOURCE, "millrace.yaml").map(StoredGroups.SHOP::resolve))
              .toList()) {
        Location.of(copy.resolve(StoredGroups.SHOP.relativize(file)))
            .write(Files.readAllBytes(file));
      }
    }
    return copy;
  }

  /** Renames a file of new orders into the folder. */
  private static void land(Path folder, int file) throws IOException {
    StringBuilder text =
        new StringBuilder("order_id,ordered,customer_id,product_id,quantity,status\n");
    for (int row = 0; row < ORDERS_IN_A_FILE; row++) {
      text.append(
          "%s,2024-04-1%s,%s,%s01,1,paid\n"
              .formatted(
                  10_000 + file * ORDERS_IN_A_FILE + row, row % 10, 1 + row % 9, 1 + row % 3));
    }
    Path draft = Files.writeString(Files.createDirectories(folder).resolve("orders.tmp"), text);
    Files.move(draft, folder.resolve("more-" + file + ".csv"));
  }

  /** A watch that has made its first run. */
  private static final class Session implements AutoCloseable {
    private final Process process;
    private final BufferedReader documents;
    private final ObjectMapper json = new ObjectMapper();

    Session(Harness harness, Path project, String... flags) throws IOException {
      List<String> command =
          new ArrayList<>(
              List.of(
                  Settings.ROOT.resolve("millrace").toString(),
                  "watch",
                  project.toString(),
                  "--json"));
      command.addAll(List.of(flags));
      process =
          new ProcessBuilder(command)
              .redirectError(harness.newFolder().resolve("err").toFile())
              .start();
      documents = process.inputReader(UTF_8);
      awaitRun();
    }

    JsonNode awaitRun() throws IOException {
      JsonNode run = json.readTree(Objects.toString(documents.readLine(), "{}"));
      if (!run.path("status").asText().equals("succeeded")
          || !run.path("transforms").findValuesAsText("status").contains("succeeded")) {
        close();
        throw new IllegalStateException("A run of the watch failed, or built nothing: " + run);
      }
      return run;
    }

    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }
}
