package dev.millrace.runtime.history;

import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Deletes the runs that are both old and not among the newest. */
final class Pruning {
  private static final Duration KEPT_AGE = Duration.ofDays(90);
  private static final int KEPT_RUNS = 100;

  /** Listing a long history would slow every run down. */
  private static final Duration INTERVAL = Duration.ofDays(1);

  private Pruning() {}

  static void pruneIfDue(Location root, Instant now) throws IOException {
    Location marker = ExecutionFiles.folder(root).parent().resolve("history-pruned");
    long due = now.minus(INTERVAL).toEpochMilli();
    if (marker.stat().filter(last -> last.modified() > due).isPresent()) {
      return;
    }
    String firstKeptDay =
        DateTimeFormatter.BASIC_ISO_DATE.format(
            LocalDate.ofInstant(now.minus(KEPT_AGE), ZoneOffset.UTC));
    List<String> old =
        ExecutionFiles.ids(root).stream()
            .skip(KEPT_RUNS)
            .filter(id -> id.compareTo(firstKeptDay) < 0)
            .toList();
    for (String id : old) {
      new ExecutionFiles(root, id).delete();
    }
    marker.write(new byte[0]);
  }
}
