package dev.millrace.cli.console;

import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import org.jspecify.annotations.Nullable;

/** Shows a run as it goes: redrawn in place on a terminal, and as plain lines elsewhere. */
public final class Progress implements RunListener, AutoCloseable {
  private final Console console;
  private @Nullable LiveView live;

  public Progress(Console console) {
    this.console = console;
  }

  @Override
  public synchronized void on(RunEvent event) {
    if (event instanceof RunEvent.RunStarted started) {
      started.plan().warnings().forEach(warning -> console.warning(warning.toString()));
      live = console.isLive() ? LiveView.start(console, started.plan().steps().size()) : null;
    } else if (event instanceof RunEvent.Notice notice) {
      console.message(notice.message());
    } else if (event instanceof RunEvent.Logged logged) {
      if (!Printing.isShown()) {
        say(logged.step(), logged.line());
      }
    } else if (event instanceof RunEvent.RunFinished) {
      close();
    } else if (live != null) {
      live.on(event);
    } else if (event instanceof RunEvent.TransformStarted started) {
      say(started.step(), "started on " + started.step().engine().name());
    } else if (event instanceof RunEvent.TransformFinished finished) {
      TransformResult result = finished.result();
      say(
          finished.step(),
          result.status()
              + (result.tries() == 0 ? "" : " in " + Wording.duration(result.duration())));
    }
  }

  private void say(Step step, String text) {
    console.message(Style.DIM.on("[" + step.name() + "] "), Style.PLAIN.on(text));
  }

  @Override
  public synchronized void close() {
    if (live != null) {
      live.stop();
      live = null;
    }
  }
}
