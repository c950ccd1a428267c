package dev.millrace.cli.watch;

import dev.millrace.runtime.Millrace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows what a run reads, and says when the next one is due. One thread uses it. */
public final class Watch implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(50);

  private final FolderEvents events = new FolderEvents();
  private final WatchedFiles project;
  private final WatchedInputs inputs;
  private final @Nullable Duration every;
  private long lastStart;

  /**
   * Starts watching.
   *
   * @param projectFiles the files of the code and the settings as they are now, or would be named
   * @param savePause how long those must stay the same to count as saved
   * @param every the longest time from the start of one run to that of the next
   */
  public Watch(
      Supplier<Collection<Path>> projectFiles,
      Duration savePause,
      @Nullable Duration every,
      Consumer<String> notices) {
    this.project = new WatchedFiles(events, projectFiles, savePause);
    this.inputs = new WatchedInputs(events, notices, every != null);
    this.every = every;
  }

  /** Called before each run. Returns whether code or settings have changed since the last one. */
  public boolean beginRun() throws InterruptedException {
    lastStart = System.nanoTime();
    inputs.forget();
    return project.takeChanges();
  }

  /** Makes a runtime tell what it reads. {@link #follow} must be given the runtime too. */
  public void attachTo(Millrace.Builder builder) {
    builder.sourceWatcher(inputs).listener(inputs);
  }

  public void follow(Millrace millrace) {
    millrace.root().localPath().ifPresent(this::ignore);
    inputs.readBy(millrace);
  }

  /** Keeps a file or folder that runs write from counting as code. */
  public void ignore(Path output) {
    project.ignore(output);
  }

  /** Waits until a run is due, and returns why it is. */
  public String awaitChange() throws InterruptedException {
    List<Probe> probes = new ArrayList<>(List.of(new Probe(Probe.Pace.LOCAL, project::change)));
    probes.addAll(inputs.probes());
    while (true) {
      long seen = events.count();
      Optional<String> changed =
          probes.stream().flatMap(probe -> probe.poll(seen).stream()).findFirst();
      if (Thread.interrupted()) {
        throw new InterruptedException();
      } else if (changed.isPresent()) {
        return changed.get() + " has changed";
      } else if (every != null
          && Duration.ofNanos(System.nanoTime() - lastStart).compareTo(every) >= 0) {
        return "the timer is due";
      }
      events.await(seen, TICK);
    }
  }

  @Override
  public void close() throws IOException {
    events.close();
  }
}
