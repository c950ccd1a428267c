package dev.millrace.runtime;

import dev.millrace.runtime.run.RunFlags;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which transforms a run takes, and how hard it tries.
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
    boolean fullRefresh) {
  public static final RunOptions ALL =
      new RunOptions(null, List.of(), List.of(), null, false, false);

  public RunOptions {
    select = List.copyOf(select);
    exclude = List.copyOf(exclude);
  }

  RunFlags flags() {
    return new RunFlags(force, fullRefresh);
  }

  public RunOptions inPipeline(String name) {
    return new RunOptions(name, select, exclude, engine, force, fullRefresh);
  }

  public RunOptions selecting(String... selectors) {
    return new RunOptions(pipeline, List.of(selectors), exclude, engine, force, fullRefresh);
  }

  public RunOptions excluding(String... selectors) {
    return new RunOptions(pipeline, select, List.of(selectors), engine, force, fullRefresh);
  }

  public RunOptions onEngine(String name) {
    return new RunOptions(pipeline, select, exclude, name, force, fullRefresh);
  }

  /** Runs transforms that are current too. */
  public RunOptions forced() {
    return new RunOptions(pipeline, select, exclude, engine, true, fullRefresh);
  }

  /** Rebuilds outputs from nothing, even where that drops rows that cannot be made again. */
  public RunOptions fullyRefreshed() {
    return new RunOptions(pipeline, select, exclude, engine, force, true);
  }
}
