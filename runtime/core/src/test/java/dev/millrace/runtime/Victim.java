package dev.millrace.runtime;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.Transform;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A pipeline with every kind of write, and a process that runs it and reports each commit so that
 * it can be killed there.
 */
public final class Victim {
  static final List<String> DATASETS =
      List.of(
          "odd",
          "even",
          "batches",
          "merged",
          "merged__changes",
          "history",
          "history__changes",
          "days",
          "clean",
          "rejects",
          "sum",
          "count");

  public record Halves(@Output("odd") Frame odd, @Output("even") Frame even) {}

  @Transform
  @Incremental
  public Halves halves(@Input("raw") Frame added) {
    return new Halves(added.filter(col("id").mod(2).eq(1)), added.filter(col("id").mod(2).eq(0)));
  }

  @Transform
  @Incremental
  public void batches(@Input("raw") Frame added, @Output("batches") Emitter<Frame> batches) {
    for (int rest = 0; rest < 3; rest++) {
      batches.emit(added.filter(col("id").mod(3).eq(rest)));
    }
  }

  @Transform
  @Incremental
  @Output(
      value = "merged",
      mode = WriteMode.MERGE,
      keys = "id",
      orderBy = "day",
      deleteWhen = "gone")
  public Frame merged(@Input("raw") Frame changes) {
    return changes;
  }

  @Transform
  @Incremental
  @Output(
      value = "history",
      mode = WriteMode.HISTORY,
      keys = "id",
      orderBy = "day",
      deleteWhen = "gone")
  public Frame history(@Input("raw") Frame changes) {
    return changes;
  }

  @Transform
  @Incremental
  @Output(
      value = "days",
      mode = WriteMode.REPLACE_PARTITIONS,
      partitionBy = "day",
      wholePartitions = true)
  public Frame days(@Input("raw") Frame added) {
    return added;
  }

  @Transform
  @Incremental
  @Output("clean")
  public Frame clean(@Input("raw") Frame added) {
    return added;
  }

  @Checks("clean")
  public List<Check> cleanChecks() {
    return List.of(Check.that("positive", col("amount").gt(0)).orQuarantine("rejects"));
  }

  @Transform
  @Incremental
  public void totals(
      @Input("raw") Frame added,
      @Output("sum") OutputHandle<Frame> sum,
      @Output("count") OutputHandle<Frame> count) {
    Frame amounts = added.select("amount");
    sum.write(
        amounts.union(sum.previous(amounts.schema())).agg(sum("amount").as("amount")),
        WriteMode.OVERWRITE);
    count.write(added.agg(count().as("rows")));
  }

  /**
   * Arguments: the project's folder, the transform, and after how many commits to stand still (0
   * for never).
   */
  public static void main(String[] args) {
    AtomicInteger commitsLeft = new AtomicInteger(Integer.parseInt(args[2]));
    RunListener reporter =
        event -> {
          if (event instanceof RunEvent.Progress) {
            System.out.println("writing");
          }
          if (event instanceof RunEvent.Committed) {
            boolean stops = commitsLeft.decrementAndGet() == 0;
            System.out.println(stops ? "standing" : "committed");
            if (stops) {
              new CompletableFuture<>().join();
            }
          }
        };
    try (Rig rig =
        Rig.onDelta(Path.of(args[0]), builder -> builder.listener(reporter)).with(Victim.class)) {
      System.out.println(rig.run(RunOptions.ALL.selecting(args[1])).transform(args[1]).status());
    }
  }
}
