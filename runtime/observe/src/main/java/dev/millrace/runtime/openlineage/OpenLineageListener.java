package dev.millrace.runtime.openlineage;

import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.event.Status;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.secret.Secrets;
import dev.millrace.runtime.source.Once;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reports each transform that does work in a run. Previews are not reported. */
final class OpenLineageListener implements RunListener {
  private final OpenLineageSettings settings;
  private final Path base;
  private final Secrets secrets;
  private final Courier courier;
  private final Map<Step, Supplier<RunEvents>> runs = new HashMap<>();
  private final Set<Step> started = new HashSet<>();

  /** Relative paths start at {@code base}. */
  OpenLineageListener(OpenLineageSettings settings, Path base, Secrets secrets) {
    this.settings = settings;
    this.base = base;
    this.secrets = secrets;
    courier = new Courier(settings, base, secrets);
  }

  @Override
  public void on(RunEvent event) {
    if (event instanceof RunEvent.RunStarted run && run.root() != null) {
      DatasetNames names = new DatasetNames(run.root(), base, settings.namespace(), secrets);
      Supplier<RunEvents> events = Once.of(() -> new RunEvents(run, names, settings.namespace()));
      run.plan().steps().forEach(step -> runs.put(step, events));
    } else if (event instanceof RunEvent.TransformStarted start) {
      start(start.step(), start.time());
    } else if (event instanceof RunEvent.TransformFinished end) {
      finish(end.step(), end.result());
    }
  }

  private void start(Step step, Instant time) {
    Supplier<RunEvents> events = runs.get(step);
    if (events != null && started.add(step)) {
      courier.send(() -> events.get().start(step, time));
    }
  }

  private void finish(Step step, TransformResult result) {
    if (result.status() == Status.FAILED) {
      // It may have failed before it began, as when a source is missing.
      start(step, result.started());
    }
    Supplier<RunEvents> events = runs.remove(step);
    if (started.remove(step) && events != null) {
      courier.send(() -> events.get().end(step, result));
    }
  }

  /** Gives waiting events a short time to leave, and says how many did not arrive and why. */
  @Override
  public Optional<String> finish() {
    return courier.finish().map(secrets::mask);
  }
}
