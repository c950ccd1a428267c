package dev.millrace.runtime.storage;

import java.time.Duration;
import java.util.function.Consumer;

/** The right to write to one warehouse or branch, which a dead process cannot keep. */
public interface WriterLock extends AutoCloseable {
  /**
   * Takes the lock of the warehouse at {@code root}. While another writer has it, tells {@code
   * waiting} who that is, once, and waits up to {@code patience}.
   */
  static WriterLock acquire(Location root, Duration patience, Consumer<String> waiting) {
    Location folder = root.resolve("_millrace");
    ContendedLock lock =
        folder
            .localPath()
            .<ContendedLock>map(DiskLock::new)
            .orElseGet(() -> new Lease(folder.resolve("lease"), Lease.TERM));
    return lock.await(root, patience, waiting);
  }

  /** Fails unless this writer still has the lock. Called before each commit. */
  void check();

  @Override
  void close();
}
