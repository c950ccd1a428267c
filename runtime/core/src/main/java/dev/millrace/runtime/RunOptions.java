package dev.millrace.runtime;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Expr;
import dev.millrace.runtime.maintain.MaintainMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which transforms a run takes, and how hard it tries. The ways on from a stop count only for a
 * transform that {@code select} gives by its own name or by a dataset's alias.
 *
 * @param select selectors such as {@code name}, {@code +name}, {@code name+} and {@code tag:x};
 *     none means all
 * @param engine the engine for this request, which wins over the project's
 */
public record RunOptions(
    @Nullable String pipeline,
    List<String> select,
    List<String> exclude,
    @Nullable String engine,
    boolean force,
    boolean fullRefresh,
    boolean keepRows,
    @Nullable Expr restate,
    MaintainMode maintain) {
  public static final RunOptions ALL =
      new RunOptions(
          null, List.of(), List.of(), null, false, false, false, null, MaintainMode.AUTO);

  public RunOptions {
    select = List.copyOf(select);
    exclude = List.copyOf(exclude);
    if (Stream.of(fullRefresh, keepRows, restate != null).filter(asked -> asked).count() > 1) {
      throw new MillraceException(
          "--keep-rows, --restate and --full-refresh are different ways on. Give one of them.");
    }
  }

  public RunOptions inPipeline(String name) {
    return new RunOptions(
        name, select, exclude, engine, force, fullRefresh, keepRows, restate, maintain);
  }

  public RunOptions selecting(String... selectors) {
    return new RunOptions(
        pipeline,
        List.of(selectors),
        exclude,
        engine,
        force,
        fullRefresh,
        keepRows,
        restate,
        maintain);
  }

  public RunOptions excluding(String... selectors) {
    return new RunOptions(
        pipeline,
        select,
        List.of(selectors),
        engine,
        force,
        fullRefresh,
        keepRows,
        restate,
        maintain);
  }

  public RunOptions onEngine(String name) {
    return new RunOptions(
        pipeline, select, exclude, name, force, fullRefresh, keepRows, restate, maintain);
  }

  /** Runs transforms that are current too. */
  public RunOptions forced() {
    return new RunOptions(
        pipeline, select, exclude, engine, true, fullRefresh, keepRows, restate, maintain);
  }

  /** Rebuilds outputs from nothing. Rows that cannot be made again go only if asked for by name. */
  public RunOptions fullyRefreshed() {
    return new RunOptions(
        pipeline, select, exclude, engine, force, true, keepRows, restate, maintain);
  }

  /** Takes the stored rows as they are, and goes on from the recorded positions. */
  public RunOptions keepingRows() {
    return new RunOptions(
        pipeline, select, exclude, engine, force, fullRefresh, true, restate, maintain);
  }

  /** As {@link #keepingRows}, but replaces the rows that match by those that match in a rebuild. */
  public RunOptions restating(Expr predicate) {
    return new RunOptions(
        pipeline, select, exclude, engine, force, fullRefresh, keepRows, predicate, maintain);
  }

  /** Says when derived datasets follow their inputs' changes, and are not rebuilt. */
  public RunOptions maintaining(MaintainMode mode) {
    return new RunOptions(
        pipeline, select, exclude, engine, force, fullRefresh, keepRows, restate, mode);
  }
}
