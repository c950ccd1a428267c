package dev.millrace.cli.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the operating system tells of local folders. It only makes a watch quicker: whatever it
 * misses, as on a network disk or past the system's limit, is found by polling.
 */
final class FolderEvents implements AutoCloseable {
  /** The system's limit is for all of a user's programs. */
  private static final int MOST_FOLDERS = 1000;

  /** On other systems, Java may not report each write as it happens. */
  private static final boolean REPORTS_EVERY_WRITE = "Linux".equals(System.getProperty("os.name"));

  /** The last thing that happened to a file: it got its name, or was written to. */
  private record Event(boolean isWrite, Instant time) {}

  private final @Nullable WatchService service = openService();
  private final Map<Path, WatchKey> folders = new HashMap<>();
  private final Map<WatchKey, Map<Object, Event>> latest = new HashMap<>();
  private long count;

  FolderEvents() {
    if (service != null) {
      WatchService open = service;
      Thread listener = new Thread(() -> listen(open), "millrace-watch");
      listener.setDaemon(true);
      listener.start();
    }
  }

  synchronized void follow(@Nullable Path folder) {
    if (service == null
        || folder == null
        || folders.containsKey(folder)
        || folders.size() >= MOST_FOLDERS
        || !Files.isDirectory(folder)) {
      return;
    }
    try {
      folders.put(folder, folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE));
    } catch (IOException leftToPolling) {
      folders.remove(folder);
    }
  }

  /** Grows with every event. */
  synchronized long count() {
    return count;
  }

  /** Returns when {@link #count} is past {@code seen}, or the time is up. */
  synchronized void await(long seen, Duration time) throws InterruptedException {
    long end = System.nanoTime() + time.toNanos();
    for (long left = time.toNanos(); count == seen && left > 0; left = end - System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  /** When the file was last seen to be written to under its present name. */
  Optional<Instant> lastWrite(Path file) {
    return latest(file).filter(Event::isWrite).map(Event::time);
  }

  /** Whether the file is known to have had no write since it got its name. */
  boolean isUnwritten(Path file) {
    return REPORTS_EVERY_WRITE && latest(file).filter(event -> !event.isWrite()).isPresent();
  }

  private synchronized Optional<Event> latest(Path file) {
    return Optional.ofNullable(folders.get(file.getParent()))
        .map(latest::get)
        .map(events -> events.get(file.getFileName()));
  }

  private void listen(WatchService open) {
    try {
      while (true) {
        record(open.take());
      }
    } catch (ClosedWatchServiceException | InterruptedException watchEnded) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void record(WatchKey folder) {
    Map<Object, Event> events = latest.computeIfAbsent(folder, unused -> new HashMap<>());
    for (WatchEvent<?> event : folder.pollEvents()) {
      if (event.kind() == ENTRY_DELETE) {
        events.remove(event.context());
      } else if (event.kind() == ENTRY_CREATE || event.kind() == ENTRY_MODIFY) {
        events.put(event.context(), new Event(event.kind() == ENTRY_MODIFY, Instant.now()));
      } else {
        // Events were lost, and writes may be among them.
        events.values().removeIf(known -> !known.isWrite());
      }
    }
    if (!folder.reset()) {
      latest.remove(folder);
      folders.values().removeIf(folder::equals);
    }
    count++;
    notifyAll();
  }

  private static @Nullable WatchService openService() {
    try {
      return FileSystems.getDefault().newWatchService();
    } catch (IOException leftToPolling) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    if (service != null) {
      service.close();
    }
  }
}
