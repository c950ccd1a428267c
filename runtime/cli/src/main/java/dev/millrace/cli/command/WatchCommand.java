package dev.millrace.cli.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spelling.Durations;
import dev.millrace.cli.console.Style;
import dev.millrace.cli.project.Configuration;
import dev.millrace.cli.project.Project;
import dev.millrace.cli.project.UsageException;
import dev.millrace.cli.watch.SmallFiles;
import dev.millrace.cli.watch.Watch;
import dev.millrace.runtime.Datasets;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.maintain.MaintainMode;
import dev.millrace.runtime.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Each run has a runtime of its own, as {@code run} has. What stays warm is the JVM, Spark, and the
 * project's classes for as long as they can have nothing stale in them.
 */
@Command(
    name = "watch",
    description = "Run now, and again whenever code, settings or an input changes.",
    footer = "  millrace watch examples/shop --preview --engine local")
final class WatchCommand extends ExecutingCommand {
  /** A preview of half a save does no harm, and a run should see all files of a save. */
  private static final Duration PREVIEW_PAUSE = Duration.ofMillis(10);

  private static final Duration RUN_PAUSE = Duration.ofMillis(200);

  @Option(names = "--preview", description = "Preview instead, and store nothing.")
  boolean preview;

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      description = "Also run when this time has passed, such as 90s or 15m.")
  @Nullable String every;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the report to this page after each run.")
  @Nullable String report;

  @Option(names = "--maintain", paramLabel = "WHEN", description = BuildFlags.MAINTAIN)
  MaintainMode maintain = MaintainMode.AUTO;

  private @Nullable Watch watch;
  private @Nullable ReportPage page;
  private Project.@Nullable Code code;
  private boolean hasStaticState;

  @Override
  boolean writes() {
    return !preview;
  }

  @Override
  void customize(Millrace.Builder builder) {
    super.customize(builder);
    requireNonNull(watch).attachTo(builder);
  }

  @Override
  int execute() throws IOException {
    requireTarget();
    page = report == null ? null : ReportPage.named("--report", report, shell());
    try (Watch started =
        new Watch(this::projectFiles, preview ? PREVIEW_PAUSE : RUN_PAUSE, interval(), this::say)) {
      watch = started;
      if (page != null) {
        started.ignore(page.file());
      }
      while (true) {
        runOnce(started.beginRun());
        if (Thread.interrupted()) {
          return ExitStatus.DONE;
        }
        say("Watching for changes. Ctrl-C ends it.");
        say("Running again, as " + started.awaitChange());
      }
    } catch (InterruptedException e) {
      return ExitStatus.DONE;
    }
  }

  private void runOnce(boolean isEdited) throws IOException {
    if (isEdited) {
      unload();
    }
    int status =
        reportingFailure(
            () -> {
              if (code == null) {
                code = load(project());
                hasStaticState = code.hasStaticState();
              }
              return executeWith(code);
            });
    if (status != ExitStatus.DONE || hasStaticState) {
      unload();
    }
  }

  /** The loader stays open until it is collected, as Spark may have extensions from it. */
  private void unload() {
    forgetProject();
    code = null;
  }

  @Override
  int execute(Millrace millrace) {
    requireNonNull(watch).follow(millrace);
    RunResult result =
        preview ? millrace.preview(selection()) : millrace.run(selection().maintaining(maintain));
    int status = report(result, preview);
    if (!preview) {
      result.transforms().stream()
          .filter(transform -> transform.status() == Status.SUCCEEDED)
          .flatMap(transform -> transform.outputs().stream())
          .forEach(
              output ->
                  afterRun(
                      "compact " + output.dataset(),
                      () -> compact(millrace.datasets(), output.dataset())));
    }
    ReportPage chosen = page;
    if (chosen != null) {
      afterRun(
          "write " + chosen.file(),
          () -> chosen.write(millrace, selection(), history(millrace).list(Report.RUNS), 0));
    }
    return status;
  }

  private void compact(Datasets datasets, DatasetName dataset) {
    if (datasets.find(dataset).filter(SmallFiles::havePiledUp).isPresent()) {
      datasets.optimize(dataset);
      say("Compacted the small files of " + dataset);
    }
  }

  private interface Chore {
    void perform() throws IOException;
  }

  /** The run's result is out, so a failure here is a warning. */
  private void afterRun(String what, Chore chore) {
    try {
      if (!Thread.currentThread().isInterrupted()) {
        chore.perform();
      }
    } catch (IOException | RuntimeException e) {
      console().warning("cannot " + what + ": " + describe(e));
    }
  }

  /** With settings that cannot be read, only those are watched. */
  private Collection<Path> projectFiles() {
    List<Path> files =
        new ArrayList<>(
            Configuration.possibleFiles(
                config == null ? target() : shell().resolve(config), shell().workingFolder()));
    try {
      files.addAll(openProject(warning -> {}).files(target()));
      return files;
    } catch (UsageException shownByTheRun) {
      return files;
    }
  }

  private @Nullable Duration interval() {
    try {
      Duration interval = every == null ? null : Durations.parse(every);
      if (interval != null && interval.compareTo(Duration.ZERO) <= 0) {
        throw new UsageException("--every is '" + every + "', but must be more than no time.");
      }
      return interval;
    } catch (DateTimeParseException e) {
      throw new UsageException(
          "--every is '" + every + "', which is not " + Durations.FORM + ".", e);
    }
  }

  private void say(String text) {
    console().message(Style.DIM.on(text));
  }
}
