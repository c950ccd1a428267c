package dev.millrace.runtime.migration;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Emitter;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.OutputHandle;
import dev.millrace.api.Param;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import java.util.List;

/**
 * The pipelines that wrote the format 1 fixtures. The fixtures hold their build keys, so neither
 * their code nor their names may change.
 */
public final class ReleasedPipelines {
  private ReleasedPipelines() {}

  /** A fetched row. */
  public record Page(long id) {}

  /** Emits three batches of its input, which another transform reads. */
  public static final class Generator {
    @Transform
    @Incremental(allowRetention = true)
    public void batches(@Input("raw") Frame added, @Output("batches") Emitter<Frame> batches) {
      for (int rest = 0; rest < 3; rest++) {
        batches.emit(added.filter(col("id").mod(3).eq(rest)).select("id"));
      }
    }

    @Transform
    @Incremental
    @Output("copy")
    public Frame copy(@Input("batches") Frame added) {
      return added;
    }
  }

  /** Emits the next three pages in each run. */
  public static final class Pages {
    @Transform
    public void pages(
        @Output(value = "pages", mode = WriteMode.APPEND) Emitter<Frame> pages,
        TransformContext context) {
      long next = Long.parseLong(context.state().getOrDefault("next", "0"));
      for (long id = next; id < next + 3; id++) {
        pages.emit(context.frameOf(Page.class, List.of(new Page(id))));
      }
      context.state().put("next", Long.toString(next + 3));
    }
  }

  /** Appends to two outputs. */
  public static final class TwoAppends {
    /** The outputs. */
    public record Halves(@Output("odd") Frame odd, @Output("even") Frame even) {}

    @Transform
    @Incremental
    public Halves halves(@Input("raw") Frame added) {
      Frame ids = added.select("id");
      return new Halves(ids.filter(col("id").mod(2).eq(1)), ids.filter(col("id").mod(2).eq(0)));
    }
  }

  /** Overwrites a running total, and then appends. */
  public static final class RunningTotal {
    @Transform
    @Incremental
    public void totals(
        @Input("raw") Frame added,
        @Output("total") OutputHandle<Frame> total,
        @Output("seen") OutputHandle<Frame> seen) {
      Frame amounts = added.select("amount");
      total.write(
          amounts.union(total.previous(amounts.schema())).agg(sum("amount").as("amount")),
          WriteMode.OVERWRITE);
      seen.write(added.select("id"));
    }
  }

  /** Keeps a cursor and has no result. */
  public static final class VoidCursor {
    @Transform
    public void send(TransformContext context) {
      context.log("sent " + context.state().merge("sent", "x", String::concat));
    }
  }

  /** Keeps a cursor and passes its rows on without storing them. */
  public static final class PassingCursor {
    @Transform
    public Frame fetch(TransformContext context) {
      long next = Long.parseLong(context.state().getOrDefault("next", "0"));
      context.state().put("next", Long.toString(next + 1));
      return context.frameOf(Page.class, List.of(new Page(next)));
    }

    @Transform
    @Output(value = "kept", mode = WriteMode.APPEND)
    public Frame keep(@Input(transform = "fetch") Frame page) {
      return page;
    }
  }

  /** Appends from files that may expire. */
  public static final class Retention {
    @Transform
    @Incremental(allowRetention = true)
    @Output("events")
    public Frame events(@Input("raw") Frame added) {
      return added.select("id");
    }
  }

  /** Two incremental steps and a derived one. */
  public static final class Chain {
    @Transform
    @Incremental
    @Output("sales/events")
    public Frame events(
        @Input("raw") Frame added, @Param(value = "factor", defaultValue = "1") int factor) {
      return added.select(col("id"), col("amount").multiply(factor).as("amount"));
    }

    @Transform
    @Incremental
    @Output("ids")
    public Frame ids(@Input("sales/events") Frame added) {
      return added.select("id");
    }

    @Transform
    @Output("total")
    public Frame total(@Input("sales/events") Frame events) {
      return events.agg(sum("amount").as("amount"));
    }
  }

  /** Ordered changes, of which those with a negative amount delete their key. */
  public static final class ChangeLogs {
    @Transform
    @Incremental
    @Output(
        value = "merged",
        mode = WriteMode.MERGE,
        keys = "id",
        orderBy = "day",
        deleteWhen = "gone")
    public Frame merged(@Input("raw") Frame changes) {
      return changes.withColumn("gone", col("amount").lt(0));
    }

    @Transform
    @Incremental
    @Output(value = "history", mode = WriteMode.HISTORY, keys = "id", orderBy = "day")
    public Frame history(@Input("raw") Frame changes) {
      return changes;
    }
  }

  /** Quarantines negative amounts. */
  public static final class Quarantine {
    @Transform
    @Incremental
    @Output("clean")
    public Frame clean(@Input("raw") Frame added) {
      return added.select("id", "amount");
    }

    @Checks("clean")
    public List<Check> cleanChecks() {
      return List.of(Check.that("positive", col("amount").gt(0)).orQuarantine("rejects"));
    }
  }

  /** Overwrites its output, from an unstored result. */
  public static final class Derived {
    @Transform
    public Frame positive(@Input("raw") Frame all) {
      return all.filter(col("amount").gt(0));
    }

    @Transform
    @Output("by_day")
    public Frame byDay(@Input(transform = "positive") Frame all) {
      return all.groupBy("day").agg(sum("amount").as("amount"));
    }
  }

  /** Appends its whole input whenever that is replaced, in both ways that this can be declared. */
  public static final class Snapshots {
    @Transform
    @Incremental
    @Output("stock")
    public Frame stock(@Input(value = "raw", snapshot = true) Frame all) {
      return all.select("id", "day");
    }

    @Transform
    @Output(value = "log", mode = WriteMode.APPEND)
    public Frame log(@Input("raw") Frame all) {
      return all.select("id", "day");
    }
  }
}
