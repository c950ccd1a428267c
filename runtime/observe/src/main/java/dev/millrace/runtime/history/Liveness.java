package dev.millrace.runtime.history;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells a run that goes on from one that was killed. On a local disk the run holds a file lock,
 * which dies with it. Elsewhere it rewrites its file at every heartbeat.
 */
final class Liveness implements AutoCloseable {
  static final Duration HEARTBEAT = Duration.ofSeconds(20);
  private static final int MISSED_BEATS = 3;

  /**
   * Closing any channel to a file drops the process's lock on it, so its own runs are never probed.
   */
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

  private final ExecutionFiles files;
  private final @Nullable FileChannel lock;

  Liveness(ExecutionFiles files) throws IOException {
    this.files = files;
    Path path = files.lock().localPath().orElse(null);
    if (path == null) {
      lock = null;
    } else {
      Files.createDirectories(requireNonNull(path.getParent()));
      lock = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      lock.lock();
    }
    OWN.add(files.id());
  }

  static synchronized boolean isAlive(ExecutionFiles files, Execution execution)
      throws IOException {
    Path path = files.lock().localPath().orElse(null);
    if (OWN.contains(files.id())) {
      return true;
    } else if (path == null) {
      return execution
          .started()
          .plus(execution.duration())
          .plus(HEARTBEAT.multipliedBy(MISSED_BEATS))
          .isAfter(Instant.now());
    }
    try (FileChannel probe = FileChannel.open(path)) {
      return probe.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (lock != null) {
        lock.close();
        files.lock().delete();
      }
    } finally {
      OWN.remove(files.id());
    }
  }
}
