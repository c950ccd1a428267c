package dev.millrace.examples.tpch.bench;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.DatasetName;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.examples.tpch.Tpch;
import dev.millrace.examples.tpch.TpchTables;
import dev.millrace.examples.tpch.TpchTables.Part;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.maintain.MaintainMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Derived datasets after changes to their inputs, on Spark in one warm JVM: by default, and on a
 * branch with {@code --maintain never}.
 */
public final class MaintenanceGroup {
  private static final int HEAP = 8;
  private static final int LOADS = 100;
  private static final int WARM_UPS = 4;
  private static final String JOINED = "joined";
  private static final String REBUILT = " rebuilt";
  private static final List<String> SINGLE = List.of("q01", JOINED);

  /** The others read neither orders nor their lines. */
  private static final List<String> AFFECTED =
      Tpch.QUERIES.stream().filter(query -> !List.of("q02", "q11", "q16").contains(query)).toList();

  private enum Change {
    NONE("First build"),
    INSERTS("0.1% new orders"),
    MIXED("0.1% each new, deleted and updated"),
    MANY("8% new orders"),
    HALF("Half of the orders deleted");

    private final String text;

    Change(String text) {
      this.text = text;
    }
  }

  private final Millrace main;
  private final Millrace rebuilding;
  private final TpchTables tables;
  private final List<String> queries;
  private final Map<String, List<Measurement>> measured = new LinkedHashMap<>();
  private int generation;

  private MaintenanceGroup(Millrace main, Millrace rebuilding, double scale, List<String> queries) {
    this.main = main;
    this.rebuilding = rebuilding;
    this.tables = new TpchTables(main.datasets(), scale);
    this.queries = queries;
  }

  static void single(Harness harness) throws Exception {
    Measurements times =
        measure(
            harness,
            SINGLE,
            Change.NONE,
            Change.INSERTS,
            Change.INSERTS,
            Change.INSERTS,
            Change.MIXED,
            Change.MANY,
            Change.HALF);
    for (Change change : Change.values()) {
      for (String query : SINGLE) {
        Goal goal =
            switch (change) {
              case NONE -> Goal.within(1.2);
              case INSERTS -> Goal.faster(query.equals(JOINED) ? 15 : 20);
              case MIXED, MANY, HALF -> Goal.within(1.15);
            };
        compare(
            harness,
            change,
            query.equals(JOINED) ? "three tables joined and aggregated" : "one table aggregated",
            times,
            List.of(query),
            goal);
      }
    }
  }

  static void queries(Harness harness) throws Exception {
    Change[] changes = {Change.NONE, Change.INSERTS, Change.MIXED};
    List<String> chosen = AFFECTED.stream().filter(harness.settings().queries()::contains).toList();
    Measurements times = measure(harness, chosen, changes);
    for (Change change : changes) {
      Goal ofEach = Goal.within(change == Change.NONE ? 1.2 : 1.15);
      chosen.forEach(query -> compare(harness, change, query, times, List.of(query), ofEach));
      compare(
          harness,
          change,
          chosen.size() + " queries, geometric mean",
          times,
          chosen,
          change == Change.NONE ? ofEach : Goal.faster(change == Change.INSERTS ? 6 : 4));
    }
  }

  private static void compare(
      Harness harness,
      Change change,
      String work,
      Measurements times,
      List<String> queries,
      Goal goal) {
    harness
        .report()
        .compare(
            change.text + ": " + work,
            mean(times, change, queries, ""),
            "`--maintain never`",
            mean(times, change, queries, REBUILT),
            goal);
  }

  private static Measurement mean(
      Measurements times, Change change, List<String> queries, String side) {
    Map<String, Measurement> each = new LinkedHashMap<>();
    queries.forEach(query -> each.put(query, times.get(change + " " + query + side)));
    return queries.size() == 1
        ? each.values().iterator().next()
        : new Measurements(each).geometricMean();
  }

  private static Measurements measure(Harness harness, List<String> queries, Change... changes)
      throws Exception {
    return harness
        .java(
            MaintenanceGroup.class,
            HEAP,
            harness.inputs().folder(),
            harness.inputs().scale(),
            harness.newFolder(),
            String.join(",", queries),
            String.join(",", Stream.of(changes).map(Change::name).toList()))
        .measurements();
  }

  /** Arguments: the data folder, the scale, an empty folder, the queries and the changes. */
  public static void main(String[] arguments) throws IOException {
    double scale = Double.parseDouble(arguments[1]);
    Path folder = Path.of(arguments[2]);
    copy(loaded(Path.of(arguments[0]), scale), folder.resolve("warehouse"));
    try (Millrace main = project(folder).build();
        Millrace rebuilding = project(folder).branch("rebuilt").build()) {
      MaintenanceGroup group =
          new MaintenanceGroup(main, rebuilding, scale, List.of(arguments[3].split(",", -1)));
      group.warmUp();
      for (String change : arguments[4].split(",", -1)) {
        group.measure(Change.valueOf(change));
      }
      group.measured.forEach(
          (name, runs) ->
              Stopwatch.print(
                  name,
                  new Measurement(
                      Measurement.median(
                              runs.stream()
                                  .map(run -> new Measurement(run.seconds(), Digest.NONE))
                                  .toList())
                          .seconds(),
                      runs.get(0).digest())));
    }
  }

  private static Path loaded(Path data, double scale) throws IOException {
    Path warehouse = data.resolve("benchmark/warehouse");
    try (Millrace millrace = Millrace.builder().warehouse(warehouse.toString()).build()) {
      new TpchTables(millrace.datasets(), scale).load(LOADS);
    }
    return warehouse;
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path path : all.toList()) {
        Files.copy(
            path, to.resolve(from.relativize(path).toString()), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  private static Millrace.Builder project(Path folder) {
    return Tpch.overDatasets()
        .baseFolder(folder)
        .pipeline(
            PipelineDefinition.builder(JOINED)
                .add(
                    TransformDefinition.builder(JOINED)
                        .input("lineitem")
                        .input("orders")
                        .input("customer")
                        .output(JOINED)
                        .compute(
                            in ->
                                in.frame("lineitem")
                                    .join(
                                        in.frame("orders"), col("l_orderkey").eq(col("o_orderkey")))
                                    .join(
                                        in.frame("customer"), col("o_custkey").eq(col("c_custkey")))
                                    .groupBy("c_nationkey", "c_mktsegment")
                                    .agg(
                                        sum("l_extendedprice").as("revenue"), count().as("lines"))))
                .build());
  }

  /** Leaves no timed query built. */
  private void warmUp() {
    time(rebuilding, JOINED, RunOptions.ALL.maintaining(MaintainMode.NEVER));
    for (int round = 0; round < WARM_UPS; round++) {
      apply(round == WARM_UPS - 1 ? Change.MIXED : Change.INSERTS);
      time(main, JOINED, RunOptions.ALL);
    }
    main.datasets().drop(new DatasetName(JOINED));
  }

  private void measure(Change change) {
    // Each large change changes the tables' size for good.
    int runs = change == Change.MANY || change == Change.HALF ? 1 : Stopwatch.runs();
    for (int run = 0; run < runs; run++) {
      apply(change);
      for (String query : queries) {
        Measurement rebuilt =
            time(rebuilding, query, RunOptions.ALL.forced().maintaining(MaintainMode.NEVER));
        Measurement ours =
            time(main, query, change == Change.NONE ? RunOptions.ALL.forced() : RunOptions.ALL);
        if (!ours.digest().agreesWith(rebuilt.digest())) {
          throw new IllegalStateException(query + " differs from its rebuild after " + change.text);
        }
        measured.computeIfAbsent(change + " " + query, name -> new ArrayList<>()).add(ours);
        measured
            .computeIfAbsent(change + " " + query + REBUILT, name -> new ArrayList<>())
            .add(rebuilt);
      }
    }
  }

  private void apply(Change change) {
    generation++;
    switch (change) {
      case NONE -> {}
      case INSERTS -> tables.insert(new Part(generation, 1000), generation);
      case MIXED -> {
        tables.insert(new Part(generation, 1000), generation);
        tables.delete(new Part(generation, 1000));
        tables.update(new Part(1001 - generation, 1000));
      }
      case MANY -> {
        for (int part = 1; part <= 4; part++) {
          tables.insert(new Part(part, 50), generation);
        }
      }
      case HALF -> tables.deleteOlderHalf();
    }
  }

  private static Measurement time(Millrace millrace, String query, RunOptions options) {
    long started = System.nanoTime();
    TransformResult result =
        Runs.requireSuccess(
                millrace.run(
                    options.inPipeline(query.equals(JOINED) ? JOINED : "tpch").selecting(query)))
            .transform(query);
    double seconds = Stopwatch.secondsSince(started);
    System.err.printf("%s in %.2f s: %s%n", query, seconds, result.reason());
    return new Measurement(
        seconds,
        Digest.of(
            millrace.datasets().find(new DatasetName(query)).orElseThrow().read(query).read()));
  }
}
