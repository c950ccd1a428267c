package dev.millrace.runtime.model;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.Arguments;
import dev.millrace.api.Check;
import dev.millrace.api.Compute;
import dev.millrace.api.DatasetName;
import dev.millrace.api.Emitter;
import dev.millrace.api.IncrementalSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.OutputSpec.Delivery;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Declares the transform under test, an incremental copy of its output, and maintained totals of
 * that.
 */
final class Pipelines {
  /** What can be renamed. */
  record Names(String transform, String input, String output) {}

  /** A fetched row. */
  public record Page(long id, long key, long at, long part, long amount) {}

  private Pipelines() {}

  static PipelineDefinition of(Code code, Names names) {
    return PipelineDefinition.builder("model")
        .add(underTest(code, names, ""))
        .add(
            TransformDefinition.builder("copy")
                .input(input(names.output(), false))
                .incremental()
                .output("copy")
                .compute(args -> args.frame("in").select("id", "key", "at", "part", "amount")))
        .add(
            TransformDefinition.builder("count")
                .input("copy")
                .output("count")
                .compute(args -> args.frame("copy").agg(count().as("rows"))))
        .add(
            TransformDefinition.builder("totals")
                .input("copy")
                .output("totals")
                .compute(
                    args ->
                        args.frame("copy")
                            .groupBy("key")
                            .agg(count().as("rows"), max("id").as("last"))))
        .build();
  }

  /** {@code folder} comes before the aliases of its second output and its quarantine. */
  static TransformBuilder underTest(Code code, Names names, String folder) {
    Shape shape = code.shape();
    TransformBuilder transform =
        TransformDefinition.builder(names.transform()).compute(work(shape, code.factor()));
    if (shape.reads != Shape.Reads.NOTHING) {
      transform.input(input(names.input(), shape == Shape.SNAPSHOTS));
    }
    if (shape.isIncremental()) {
      transform.incremental(
          code.allowsRetention()
              ? IncrementalSpec.DEFAULT.withAllowRetention()
              : IncrementalSpec.DEFAULT);
    }
    Delivery delivery =
        shape.emits()
            ? Delivery.EMITTER
            : shape == Shape.RUNNING_TOTAL ? Delivery.HANDLE : Delivery.FRAME;
    transform.output(
        new OutputSpec("out", delivery, store(shape, new DatasetName(names.output()))));
    if (shape.hasSecondOutput()) {
      transform.output(
          new OutputSpec(
              "second",
              delivery,
              StoreSpec.of(new DatasetName(folder + "second"), WriteMode.AUTO)));
    }
    if (code.quarantines()) {
      transform.outputChecks(
          "out",
          List.of(Check.that("fit", col("id").mod(7).ne(3)).orQuarantine(folder + "rejects")));
    }
    return transform;
  }

  private static InputSpec input(String alias, boolean snapshot) {
    return new InputSpec("in", new InputSpec.ByAlias(alias), InputSpec.Delivery.FRAME, snapshot);
  }

  private static StoreSpec store(Shape shape, DatasetName dataset) {
    KeySpec keys = KeySpec.of("key").orderedBy("at").deletingWhen("gone");
    return switch (shape) {
      case MERGE, MERGE_ALL -> new StoreSpec(dataset, WriteMode.MERGE, List.of(), keys, false);
      case HISTORY -> new StoreSpec(dataset, WriteMode.HISTORY, List.of(), keys, false);
      case PARTITIONS ->
          new StoreSpec(dataset, WriteMode.REPLACE_PARTITIONS, List.of("part"), KeySpec.NONE, true);
      case PLAIN_APPEND -> StoreSpec.of(dataset, WriteMode.APPEND);
      default -> StoreSpec.of(dataset, WriteMode.AUTO);
    };
  }

  /** Each lambda captures only the factor, so that nothing else is a change of code. */
  private static Compute work(Shape shape, int factor) {
    return switch (shape) {
      case DERIVED, APPEND, PARTITIONS, PLAIN_APPEND, SNAPSHOTS -> args -> read(args, factor);
      case MERGE, MERGE_ALL, HISTORY ->
          args -> read(args, factor).withColumn("gone", col("id").mod(5).eq(0));
      case TWO_OUTPUTS -> args -> Map.of("out", read(args, factor), "second", read(args, factor));
      case RUNNING_TOTAL -> args -> addUp(args, read(args, factor));
      case BATCHES -> args -> emitInBatches(args.emitter("out"), read(args, factor));
      case CURSOR -> args -> fetch(args, factor);
      case RESUMING_PAGES -> args -> emitPagesWithCursor(args, factor);
      case PAGES -> args -> emitPages(args, factor);
    };
  }

  private static Frame read(Arguments args, int factor) {
    return args.frame("in").withColumn("amount", col("amount").multiply(factor));
  }

  private static Object addUp(Arguments args, Frame added) {
    long rows = advance(args, added.count()) + added.count();
    Frame amounts = added.select("amount");
    OutputHandle<Frame> total = args.output("second");
    total.write(
        amounts
            .union(total.previous(amounts.schema()).select("amount"))
            .agg(coalesce(sum("amount"), lit(0L)).as("amount"))
            .withColumn("rows", lit(rows)),
        WriteMode.OVERWRITE);
    args.<Frame>output("out").write(added);
    return null;
  }

  private static Object emitInBatches(Emitter<Frame> out, Frame added) {
    for (int rest = 0; rest < Shape.BATCHES_PER_RUN; rest++) {
      out.emit(added.filter(col("id").mod(Shape.BATCHES_PER_RUN).eq(rest)));
    }
    return null;
  }

  private static Frame fetch(Arguments args, int factor) {
    return pages(args, advance(args, Shape.BATCHES_PER_RUN), Shape.BATCHES_PER_RUN, factor);
  }

  private static Object emitPagesWithCursor(Arguments args, int factor) {
    long start = cursor(args);
    for (long page = start; page < start + Shape.BATCHES_PER_RUN; page++) {
      args.<Frame>emitter("out")
          .emit(pages(args, page, 1, factor), Map.of("cursor", Long.toString(page + 1)));
    }
    return null;
  }

  private static Object emitPages(Arguments args, int factor) {
    long start = cursor(args);
    for (long page = start; page < start + Shape.BATCHES_PER_RUN; page++) {
      args.<Frame>emitter("out").emit(pages(args, page, 1, factor));
    }
    advance(args, Shape.BATCHES_PER_RUN);
    return null;
  }

  private static Frame pages(Arguments args, long first, int count, int factor) {
    List<Page> pages =
        LongStream.range(first, first + count)
            .mapToObj(id -> new Page(id, id, id, id, factor))
            .toList();
    return args.context().frameOf(Page.class, pages);
  }

  private static long cursor(Arguments args) {
    return Long.parseLong(args.context().state().getOrDefault("cursor", "0"));
  }

  /** Returns where the cursor stood. */
  private static long advance(Arguments args, long by) {
    long before = cursor(args);
    args.context().state().put("cursor", Long.toString(before + by));
    return before;
  }
}
