package dev.millrace.runtime.history;

import com.google.auto.service.AutoService;
import dev.millrace.runtime.event.ListenerProvider;
import dev.millrace.runtime.event.RunListener;
import dev.millrace.runtime.secret.Secrets;
import java.nio.file.Path;

/** Has every runtime keep its history, wherever this module is on the class path. */
@AutoService(ListenerProvider.class)
public final class HistoryProvider implements ListenerProvider {
  @Override
  public RunListener open(Path baseFolder, Secrets secrets) {
    return new HistoryRecorder();
  }
}
