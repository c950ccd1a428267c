package dev.millrace.runtime.history;

import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.RunListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Keeps each run that has a warehouse, for {@link History} to read. It stores no data rows. */
final class HistoryRecorder implements RunListener {
  private final Map<String, Recording> recordings = new HashMap<>();

  @Override
  public void on(RunEvent event) {
    try {
      record(event);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the run's history", e);
    }
  }

  private void record(RunEvent event) throws IOException {
    if (event instanceof RunEvent.RunStarted started && started.root() != null) {
      Recording recording =
          new Recording(new ExecutionFiles(started.root(), started.execution()), started);
      recordings.put(started.execution(), recording);
      recording.begin();
    } else if (event instanceof RunEvent.RunFinished finished) {
      Recording recording = recordings.remove(finished.result().execution());
      if (recording != null) {
        recording.finish(finished.result());
      }
    } else {
      for (Recording recording : recordings.values()) {
        record(event, recording);
      }
    }
  }

  private static void record(RunEvent event, Recording recording) throws IOException {
    if (event instanceof RunEvent.Notice notice) {
      recording.log(Instant.now(), "", notice.message());
    } else if (event instanceof RunEvent.Logged logged && recording.has(logged.step())) {
      recording.log(logged.time(), logged.step().name(), logged.line());
    } else if (event instanceof RunEvent.TransformStarted started
        && recording.has(started.step())) {
      recording.update(
          started.step(),
          before ->
              TransformRun.unfinished(
                  started.step(),
                  State.RUNNING,
                  started.incremental(),
                  started.reason(),
                  started.time()));
    } else if (event instanceof RunEvent.Committed committed && recording.has(committed.step())) {
      recording.update(
          committed.step(), before -> before.committed(committed.dataset(), committed.version()));
    } else if (event instanceof RunEvent.TransformFinished finished
        && recording.has(finished.step())) {
      recording.update(finished.step(), before -> TransformRun.of(finished.result()));
      TransformDefinition definition = finished.step().definition();
      boolean hasEffects = definition.outputs().isEmpty() || !definition.datasets().isEmpty();
      if (hasEffects && finished.result().tries() > 0) {
        recording.save();
      }
    }
  }
}
