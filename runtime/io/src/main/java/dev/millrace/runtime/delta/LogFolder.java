package dev.millrace.runtime.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a table's log, as they were listed once. */
final class LogFolder {
  private static final int DIGITS = 20;
  private static final Pattern CHECKPOINT =
      Pattern.compile(
          "\\.checkpoint(?:\\.\\d{10}\\.(\\d{10})|\\.[0-9a-fA-F-]{36})?\\.(?:parquet|json)");

  private final Location table;
  private final Location folder;
  private final NavigableSet<Long> commits = new TreeSet<>();
  private final NavigableSet<Long> checkpoints = new TreeSet<>();

  private LogFolder(Location table) {
    this.table = table;
    this.folder = table.resolve("_delta_log");
  }

  static LogFolder list(Location table) {
    LogFolder log = new LogFolder(table);
    Map<String, Integer> partsSeen = new HashMap<>();
    for (String name : log.names()) {
      if (name.length() <= DIGITS
          || name.charAt(0) != '0'
          || name.charAt(DIGITS) != '.'
          || name.endsWith(".crc")) {
        continue;
      }
      if (name.length() == DIGITS + ".json".length() && name.endsWith(".json")) {
        log.commits.add(Long.parseLong(name, 0, DIGITS, 10));
        continue;
      }
      Matcher checkpoint = CHECKPOINT.matcher(name).region(DIGITS, name.length());
      if (checkpoint.matches()) {
        String parts = checkpoint.group(1);
        if (parts == null
            || partsSeen.merge(name.substring(0, DIGITS).concat(parts), 1, Integer::sum)
                == Integer.parseInt(parts)) {
          log.checkpoints.add(Long.parseLong(name, 0, DIGITS, 10));
        }
      }
    }
    return log;
  }

  Location table() {
    return table;
  }

  /** The newest version, or -1. */
  long latestVersion() {
    return Math.max(
        commits.isEmpty() ? -1 : commits.last(), checkpoints.isEmpty() ? -1 : checkpoints.last());
  }

  /** Whether the version can be put together, from a checkpoint or from the first commit. */
  boolean reaches(long version) {
    Long checkpoint = checkpoints.floor(version);
    return version >= 0 && hasCommits(checkpoint == null ? -1 : checkpoint, version);
  }

  /** Whether every commit after one version and up to another is there. */
  boolean hasCommits(long after, long upTo) {
    return after <= upTo && commits.subSet(after, false, upTo, true).size() == upTo - after;
  }

  List<Long> commitsUpTo(long version) {
    return List.copyOf(commits.headSet(version, true));
  }

  /** None when the file is gone, as after a clean-up. */
  Optional<CommitFile> commit(long version) {
    Location file = file(version, ".json");
    try {
      return Optional.of(
          new CommitFile(this, version, file, new String(file.readAllBytes(), UTF_8)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw unreadable(e.toString(), e);
    }
  }

  /**
   * What the version's writer noted about it, which is optional and so may also be half written.
   */
  LogJson checksum(long version) {
    try {
      return LogJson.parse(new String(file(version, ".crc").readAllBytes(), UTF_8));
    } catch (IOException e) {
      return LogJson.MISSING;
    }
  }

  MillraceException unreadable(String reason, @Nullable Exception cause) {
    return new MillraceException("Cannot read Delta table " + table + ": " + reason, cause);
  }

  private Location file(long version, String suffix) {
    String digits = Long.toString(version);
    return folder.resolve("0".repeat(DIGITS - digits.length()).concat(digits).concat(suffix));
  }

  private List<String> names() {
    // Names alone: asking a disk about each file would make opening slower with every commit.
    Optional<String[]> local = folder.localPath().map(path -> path.toFile().list());
    if (local.isPresent()) {
      return Arrays.asList(local.get());
    }
    try {
      boolean isFolder = table.stat().map(Location.Entry::isFolder).orElse(false);
      return isFolder
          ? folder.list().stream().map(entry -> entry.location().name()).toList()
          : List.of();
    } catch (IOException e) {
      throw unreadable(e.toString(), e);
    }
  }
}
