package dev.millrace.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * The lock of a store that has none. Holders make numbered files, each number once, and the highest
 * has the lease. Its holder writes an empty file beside it again and again; once the store's own
 * clock shows both a term old, another writer may make the next. No file that is read ever changes,
 * as S3 fails a read that overlaps a write.
 */
final class Lease extends ContendedLock {
  static final Duration TERM = Duration.ofSeconds(60);

  private static final Pattern NUMBERED = Pattern.compile("[0-9]{12}");
  private static final String RELEASED = "released";
  private static final String RENEWED = "renewed";
  private static final int RENEWALS_PER_TERM = 6;

  private final Location folder;
  private final Duration term;
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "millrace-lease");
            thread.setDaemon(true);
            return thread;
          });
  private byte[] claim = new byte[0];
  private String lastHolder = "a process that has just started";
  private long number;
  private Instant renewed = Instant.EPOCH;
  private boolean held;

  Lease(Location folder, Duration term) {
    this.folder = folder;
    this.term = term;
  }

  @Override
  synchronized boolean tryAcquire(String writer) throws IOException {
    List<Location.Entry> files = numbered();
    if (!files.isEmpty() && !isFree(files.get(files.size() - 1))) {
      return false;
    }
    claim = (writer + "\n" + UUID.randomUUID()).getBytes(UTF_8);
    held = takeAfter(highest(files));
    if (held) {
      scheduleRenewal();
    }
    return held;
  }

  private boolean isFree(Location.Entry latest) throws IOException {
    if (marker(latest.location(), RELEASED).stat().isPresent()) {
      return true;
    }
    try {
      lastHolder =
          new String(latest.location().readAllBytes(), UTF_8)
              .lines()
              .findFirst()
              .orElse(lastHolder);
    } catch (NoSuchFileException takenOver) {
      return false;
    }
    Location clock = folder.resolve("clock");
    clock.write(new byte[0]);
    Optional<Location.Entry> now = clock.stat();
    long lastSign = marker(latest.location(), RENEWED).stat().orElse(latest).modified();
    return now.isPresent() && now.get().modified() - lastSign > term.toMillis();
  }

  private Location marker(Location claimFile, String kind) {
    return folder.resolve(claimFile.name() + "." + kind);
  }

  private boolean takeAfter(long previous) throws IOException {
    Instant started = Instant.now();
    if (!file(previous + 1).create(claim)) {
      return false;
    }
    // The number may have been free only because a later holder had tidied it away.
    List<Location.Entry> files = numbered();
    if (highest(files) != previous + 1) {
      return false;
    }
    for (Location.Entry old : files.subList(0, files.size() - 1)) {
      marker(old.location(), RENEWED).delete();
      marker(old.location(), RELEASED).delete();
      old.location().delete();
    }
    number = previous + 1;
    renewed = started;
    return true;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Ends with the executor, and never throws.
  private void scheduleRenewal() {
    long interval = term.toMillis() / RENEWALS_PER_TERM;
    renewer.scheduleWithFixedDelay(
        () -> {
          try {
            check();
          } catch (RuntimeException e) {
            LoggerFactory.getLogger(Lease.class)
                .debug("Could not renew {}; the next commit checks again", folder, e);
          }
        },
        interval,
        interval,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized void check() {
    try {
      held = held && highest(numbered()) == number && renew();
    } catch (IOException e) {
      throw new MillraceException(
          "Cannot renew the writer's lease %s: %s. Nothing more was committed; run again."
              .formatted(folder, e.getMessage()),
          e);
    }
    if (!held) {
      throw lost(folder, "it ran out, and another writer took it");
    }
  }

  private boolean renew() throws IOException {
    Instant started = Instant.now();
    marker(file(number), RENEWED).write(new byte[0]);
    // Close to the end of the term, another writer may already have seen it run out. Only one of
    // the two can make the next file.
    if (Duration.between(renewed, Instant.now()).abs().compareTo(term.dividedBy(2)) > 0) {
      return takeAfter(number);
    }
    renewed = started;
    return true;
  }

  @Override
  synchronized String holder() {
    return "%s (if it has died, its lease ends within %s seconds)"
        .formatted(lastHolder, term.toSeconds());
  }

  @Override
  Duration retryInterval() {
    return term.dividedBy(30);
  }

  @Override
  public synchronized void close() {
    renewer.shutdown();
    if (held) {
      held = false;
      try {
        marker(file(number), RELEASED).write(new byte[0]);
      } catch (IOException e) {
        LoggerFactory.getLogger(Lease.class)
            .warn("Could not release {}, which ends with its term", folder, e);
      }
    }
  }

  private List<Location.Entry> numbered() throws IOException {
    return folder.list().stream()
        .filter(file -> NUMBERED.matcher(file.location().name()).matches())
        .toList();
  }

  private static long highest(List<Location.Entry> files) {
    return files.isEmpty() ? 0 : Long.parseLong(files.get(files.size() - 1).location().name());
  }

  private HadoopLocation file(long position) {
    return (HadoopLocation) folder.resolve(String.format(Locale.ROOT, "%012d", position));
  }
}
