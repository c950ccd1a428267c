package dev.millrace.examples.tpch.bench;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.examples.tpch.bench.peer.Sessions;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Planning, in a cold JVM against the number of transforms, and in a warm one against an input's
 * history.
 */
public final class PlanningGroup {
  private static final int HEAP = 4;

  private PlanningGroup() {}

  static void run(Harness harness) throws Exception {
    Measurement thousand = cold(harness, "1000");
    harness
        .report()
        .compare(
            "Planning 1,000 transforms",
            thousand,
            "starting Spark",
            cold(harness, "spark"),
            Goal.NO_SLOWER);
    harness
        .report()
        .compare(
            "Planning 10,000 transforms",
            cold(harness, "10000"),
            "planning 1,000",
            thousand,
            Goal.within(12));
    Measurements history =
        harness.java(LongHistory.class, HEAP, harness.newFolder()).measurements();
    harness
        .report()
        .compare(
            "Planning after 1,000 commits to an input",
            history.get("1000"),
            "after 100",
            history.get("100"),
            Goal.within(1.5));
  }

  private static Measurement cold(Harness harness, String what) throws Exception {
    List<Measurement> runs = new ArrayList<>();
    for (int run = 0; run < harness.runs(); run++) {
      runs.add(
          harness
              .java(PlanningGroup.class, HEAP, what, harness.inputs().events())
              .measurements()
              .get(what));
    }
    return Measurement.median(runs);
  }

  /** Arguments: {@code spark} or a number of transforms, and their input. */
  public static void main(String[] arguments) {
    long started = System.nanoTime();
    if (arguments[0].equals("spark")) {
      Sessions.plain();
    } else {
      plan(Integer.parseInt(arguments[0]), arguments[1]);
    }
    Stopwatch.print(arguments[0], new Measurement(Stopwatch.secondsSince(started), Digest.NONE));
    System.exit(0);
  }

  /** A tree of stored transforms, each with a filter and a new value for a column. */
  private static void plan(int transforms, String input) {
    PipelineDefinition.Builder tree = PipelineDefinition.builder("tree");
    for (int node = 1; node <= transforms; node++) {
      int number = node;
      String parent = node == 1 ? "input" : "node" + node / 2;
      tree.add(
          TransformDefinition.builder("node" + node)
              .input(parent)
              .output("node" + node)
              .compute(
                  arguments ->
                      arguments
                          .frame(parent)
                          .filter(col("id").ne(number))
                          .withColumn("amount", col("amount").plus(number))));
    }
    try (Millrace millrace =
        Millrace.builder().source("input", input).pipeline(tree.build()).build()) {
      if (millrace.plan(RunOptions.ALL).entries().size() != transforms) {
        throw new IllegalStateException("The plan lacks transforms");
      }
    }
  }
}
