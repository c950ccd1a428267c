package dev.millrace.examples.tpch.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.examples.tpch.bench.peer.DeclarativeChain;
import dev.millrace.examples.tpch.bench.peer.HandWritten;
import dev.millrace.examples.tpch.bench.pipeline.Chain;
import dev.millrace.examples.tpch.bench.pipeline.FanOut;
import dev.millrace.examples.tpch.bench.pipeline.Load;
import dev.millrace.runtime.delta.DeltaTables;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Pipelines that write Delta tables, timed as whole processes, each into an empty warehouse. */
final class StoredGroups {
  static final Path SHOP = Settings.ROOT.resolve("examples/shop");

  private static final String HAND_WRITTEN = "hand-written Spark and Delta";
  private static final int HEAP = 4;
  private static final int NO_OP_RUNS = 3;
  private static final Goal UNCHANGED = Goal.faster(40);

  private final Harness harness;
  private final String work;
  private final List<Object> target;

  private interface Program {
    Harness.Finished run(Path warehouse) throws Exception;
  }

  private record Peer(String name, Program program, Goal goal) {}

  private StoredGroups(Harness harness, String work, Object... target) {
    this.harness = harness;
    this.work = work;
    this.target = List.of(target);
  }

  static void chain(Harness harness) throws Exception {
    Path input = harness.inputs().events();
    new StoredGroups(
            harness,
            "Chain of ten steps",
            harness.sourceOf(Chain.class),
            "--source",
            "input=" + input)
        .race(
            UNCHANGED,
            handWritten(harness, HAND_WRITTEN, "chain", input, Goal.faster(4)),
            handWritten(
                harness, "hand-tuned Spark and Delta", "tuned-chain", input, Goal.faster(2)),
            new Peer(
                "Spark Declarative Pipelines on Delta",
                warehouse -> harness.java(DeclarativeChain.class, HEAP, input, warehouse),
                Goal.faster(4)));
  }

  static void fanOut(Harness harness) throws Exception {
    Path input = harness.inputs().events();
    new StoredGroups(
            harness,
            "Ten outputs side by side",
            harness.sourceOf(FanOut.class),
            "--source",
            "input=" + input)
        .race(UNCHANGED, handWritten(harness, HAND_WRITTEN, "fanout", input, Goal.faster(3)));
  }

  static void shop(Harness harness) throws Exception {
    new StoredGroups(harness, "Shop example", SHOP)
        .race(
            UNCHANGED,
            handWritten(harness, HAND_WRITTEN, "shop", SHOP.resolve("data"), Goal.faster(3)));
  }

  static void load(Harness harness) throws Exception {
    Path input = harness.inputs().shuffledCsv("lineitem");
    new StoredGroups(
            harness,
            "`lineitem`, CSV to partitioned Delta",
            harness.sourceOf(Load.class),
            "--source",
            "input=" + input)
        .race(Goal.NONE, handWritten(harness, HAND_WRITTEN, "load", input, Goal.NO_SLOWER));
  }

  /** The digest of all tables in or below a folder. */
  static Digest digest(Path folder) throws IOException {
    Optional<TableVersion> table = DeltaTables.latest(Location.of(folder));
    if (table.isPresent()) {
      return Digest.of(table.get().read("table").read());
    }
    Digest digest = Digest.NONE;
    for (Location.Entry child : Location.of(folder).list()) {
      if (child.isFolder() && !child.location().name().startsWith("_")) {
        digest = digest.plus(digest(folder.resolve(child.location().name())));
      }
    }
    return digest;
  }

  private static Peer handWritten(
      Harness harness, String name, String program, Path input, Goal goal) {
    return new Peer(
        name, warehouse -> harness.java(HandWritten.class, HEAP, program, input, warehouse), goal);
  }

  /**
   * The contenders take turns, so that a slow minute of the machine is nobody's alone. Reruns with
   * nothing changed are compared with the first peer, which would do all its work again.
   */
  private void race(Goal unchangedGoal, Peer... peers) throws Exception {
    harness.prepareCommand();
    command("plan", harness.newFolder());
    List<Measurement> fresh = new ArrayList<>();
    List<Measurement> unchanged = new ArrayList<>();
    Map<Peer, List<Measurement>> theirs = new HashMap<>();
    for (int run = 0; run < harness.runs(); run++) {
      Path warehouse = harness.newFolder();
      Measurement first = new Measurement(command("run", warehouse).seconds(), digest(warehouse));
      fresh.add(first);
      for (int again = 0; again < NO_OP_RUNS; again++) {
        unchanged.add(
            new Measurement(requireCurrent(command("run", warehouse)).seconds(), first.digest()));
      }
      Location.of(warehouse).delete();
      for (Peer peer : peers) {
        theirs.computeIfAbsent(peer, unused -> new ArrayList<>()).add(measure(peer.program()));
      }
    }
    for (Peer peer : peers) {
      Measurement median = Measurement.median(requireNonNull(theirs.get(peer)));
      harness.report().compare(work, Measurement.median(fresh), peer.name(), median, peer.goal());
      if (peer.equals(peers[0])) {
        harness
            .report()
            .compare(
                work + ", nothing changed",
                Measurement.median(unchanged),
                peer.name(),
                median,
                unchangedGoal);
      }
    }
  }

  private Measurement measure(Program program) throws Exception {
    Path warehouse = harness.newFolder();
    Measurement measured = new Measurement(program.run(warehouse).seconds(), digest(warehouse));
    Location.of(warehouse).delete();
    return measured;
  }

  private Harness.Finished command(String verb, Path warehouse) throws Exception {
    return harness.millrace(
        Stream.of(List.of(verb), target, List.of("--warehouse", warehouse, "--json"))
            .flatMap(List::stream)
            .toArray());
  }

  private static Harness.Finished requireCurrent(Harness.Finished run) throws IOException {
    List<String> statuses =
        new ObjectMapper()
            .readTree(run.output().toFile())
            .path("transforms")
            .findValuesAsText("status");
    if (statuses.contains("succeeded")) {
      throw new IllegalStateException(
          "A run with nothing changed did some work: " + Files.readString(run.output()));
    }
    return run;
  }
}
