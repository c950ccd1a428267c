package dev.millrace.runtime.history;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.plan.Step;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * One run's history while it is being written. What a retry must know is saved at once: that a
 * transform stored rows or had its effect. The rest is saved within a moment.
 */
final class Recording {
  private static final long TICK_MILLIS = 250;

  private final ExecutionFiles files;
  private final Instant started;
  private final Liveness liveness;
  private final Map<Step, TransformRun> transforms = new LinkedHashMap<>();
  private final BoundedLog log = new BoundedLog();
  private final Timer timer;
  private Instant saved;
  private boolean changed;
  private boolean logged;
  private boolean finished;

  Recording(ExecutionFiles files, RunEvent.RunStarted event) throws IOException {
    this.files = files;
    this.started = event.time();
    this.saved = started;
    this.liveness = new Liveness(files);
    event
        .plan()
        .steps()
        .forEach(
            step ->
                transforms.put(
                    step, TransformRun.unfinished(step, State.NOT_STARTED, false, "", started)));
    event.plan().warnings().forEach(warning -> log(started, "", "warning: " + warning));
    this.timer = new Timer("millrace-history", true);
  }

  synchronized void begin() throws IOException {
    save();
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            tick();
          }
        },
        TICK_MILLIS,
        TICK_MILLIS);
  }

  synchronized boolean has(Step step) {
    return transforms.containsKey(step);
  }

  synchronized void update(Step step, UnaryOperator<TransformRun> change) {
    transforms.put(step, change.apply(requireNonNull(transforms.get(step))));
    changed = true;
  }

  synchronized void log(Instant time, String transform, String text) {
    log.add(time, transform, text);
    logged = true;
  }

  synchronized void save() throws IOException {
    saved = Instant.now();
    changed = false;
    files.write(
        new Execution(
            files.id(),
            State.RUNNING,
            started,
            Duration.between(started, saved),
            List.copyOf(transforms.values())));
  }

  synchronized void finish(RunResult result) throws IOException {
    finished = true;
    timer.cancel();
    try (liveness) {
      saveLog();
      files.write(Execution.of(result));
    }
    Pruning.pruneIfDue(files.root(), Instant.now());
  }

  private void tick() {
    try {
      synchronized (this) {
        if (!finished
            && (changed || logged || saved.plus(Liveness.HEARTBEAT).isBefore(Instant.now()))) {
          saveLog();
          save();
        }
      }
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(Recording.class).warn("Cannot write the run's history", e);
    }
  }

  private void saveLog() throws IOException {
    if (logged) {
      logged = false;
      files.writeLog(log.lines());
    }
  }
}
