package dev.millrace.cli.console;

import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.history.State;
import dev.millrace.runtime.plan.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;

/** The transforms that are running and those that just ended, redrawn on a terminal. */
final class LiveView extends TimerTask {
  private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
  private static final long FRAME_MILLIS = 100;

  /** Lines that scroll off the screen could not be erased. */
  private static final int MOST_LINES = 8;

  private record Running(Instant since, String activity) {}

  private final Console console;
  private final int total;
  private final Timer timer = new Timer("millrace-progress", true);
  private final Map<Step, Running> running = new LinkedHashMap<>();
  private final Deque<TransformResult> recent = new ArrayDeque<>();
  private int finished;
  private int frame;
  private boolean stopped;

  private LiveView(Console console, int total) {
    this.console = console;
    this.total = total;
  }

  static LiveView start(Console console, int total) {
    LiveView view = new LiveView(console, total);
    view.timer.schedule(view, 0, FRAME_MILLIS);
    return view;
  }

  synchronized void on(RunEvent event) {
    if (event instanceof RunEvent.TransformStarted started) {
      running.put(started.step(), new Running(started.time(), started.reason()));
    } else if (event instanceof RunEvent.Progress progress) {
      running.computeIfPresent(
          progress.step(), (step, was) -> new Running(was.since(), progress.activity()));
    } else if (event instanceof RunEvent.TransformFinished ended) {
      running.remove(ended.step());
      finished++;
      recent.add(ended.result());
      if (recent.size() > MOST_LINES) {
        recent.remove();
      }
    }
  }

  @Override
  public synchronized void run() {
    if (stopped) {
      return;
    }
    Span spinner = Style.CYAN.on(SPINNER.charAt(frame++ % SPINNER.length()));
    Grid grid = new Grid().alignRight(2);
    for (TransformResult result : recent) {
      Style style = Style.of(State.of(result.status()));
      grid.add(
          style.on(result.status().isFailure() ? "✗" : "✓"),
          result.name(),
          Wording.duration(result.duration()),
          style.on(result.status()));
    }
    running.entrySet().stream()
        .limit(MOST_LINES)
        .forEach(
            entry ->
                grid.add(
                    spinner,
                    entry.getKey().name(),
                    Wording.duration(Duration.between(entry.getValue().since(), Instant.now())),
                    Style.DIM.on(entry.getValue().activity())));
    grid.add(running.isEmpty() ? spinner : "", Style.DIM.on(finished + " of " + total + " done"));
    console.showLive(grid);
  }

  synchronized void stop() {
    stopped = true;
    timer.cancel();
    console.showLive(new Grid());
  }
}
