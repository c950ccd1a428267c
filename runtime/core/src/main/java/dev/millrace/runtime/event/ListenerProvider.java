package dev.millrace.runtime.event;

import dev.millrace.runtime.secret.Secrets;
import java.nio.file.Path;

/**
 * Makes a listener for one runtime. One that is registered with {@link java.util.ServiceLoader}
 * listens to every runtime, as the history does.
 */
@FunctionalInterface
public interface ListenerProvider {
  /** Relative paths start at {@code baseFolder}. */
  RunListener open(Path baseFolder, Secrets secrets);
}
