package dev.millrace.cli.command;

import dev.millrace.cli.project.UsageException;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.History;
import dev.millrace.runtime.history.State;
import dev.millrace.runtime.history.TransformRun;
import java.util.List;
import java.util.Optional;

/** Turns what the last run left undone into a selection. */
final class Retry {
  private Retry() {}

  /** The options that run it, unless nothing is left. */
  static Optional<RunOptions> of(History history, RunOptions options) {
    if (!options.select().isEmpty()) {
      throw new UsageException(
          "--retry selects by itself. Leave out --select, or narrow it with --exclude or --pipeline.");
    }
    Execution last = Subcommand.orReject(() -> history.find(null));
    if (last.state() == State.RUNNING) {
      throw new UsageException(
          "The run " + last.id() + " is still going. Retry once it has ended.");
    }
    List<TransformRun> undone =
        last.undone().stream()
            .filter(
                transform ->
                    options.pipeline() == null || transform.pipeline().equals(options.pipeline()))
            .toList();
    if (undone.isEmpty()) {
      return Optional.empty();
    }
    List<String> names = undone.stream().map(TransformRun::name).distinct().toList();
    // A retry must not count as the asking by name that lets a full refresh drop rows.
    String prefix = options.fullRefresh() ? "only:" : "";
    RunOptions selected =
        options.selecting(names.stream().map(name -> prefix + name).toArray(String[]::new));
    if (undone.stream().map(TransformRun::pipeline).distinct().count() == 1) {
      return Optional.of(selected.inPipeline(undone.get(0).pipeline()));
    }
    // A selector takes its name in every pipeline, which would repeat finished work.
    for (TransformRun other : last.transforms()) {
      if (names.contains(other.name()) && !other.state().needsRetry()) {
        throw new UsageException(
            "Several pipelines have a transform '"
                + other.name()
                + "', and that of '"
                + other.pipeline()
                + "' needs no retry. Use --pipeline with --select.");
      }
    }
    return Optional.of(selected);
  }
}
