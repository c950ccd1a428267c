package dev.millrace.runtime.delta;

import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.DataFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds out a version's metadata, protocol and files at the least cost. Its checksum file or a
 * recent commit often says them, and otherwise a library replays the log: Delta Standalone, or
 * Kernel where Standalone cannot.
 */
final class Replay {
  /** Delta's usual distance between checkpoints, beyond which a library is quicker. */
  private static final int RECENT_COMMITS = 10;

  private final LogFolder log;
  private final long version;
  private final LogJson checksum;
  private @Nullable Snapshot snapshot;

  Replay(LogFolder log, long version) {
    this.log = log;
    this.version = version;
    this.checksum = log.checksum(version);
  }

  TableMetadata metadata() {
    LogJson action = recent("metadata", "metaData");
    return action.isPresent() ? TableMetadata.of(action) : replay(Snapshot::metadata);
  }

  Protocol protocol() {
    LogJson action = recent("protocol", "protocol");
    return action.isPresent() ? Protocol.of(action) : replay(Snapshot::protocol);
  }

  List<DataFile> files(String tableId) {
    List<LogJson> listed = checksum.get("allFiles").elements();
    if (listed.size() == checksum.get("numFiles").number(-1)) {
      return listed.stream().map(DataFiles::of).toList();
    }
    return replay(
        replayed -> {
          if (!replayed.metadata().id().equals(tableId)) {
            throw log.unreadable("it was replaced while it was being read. Run again", null);
          }
          return replayed.files();
        });
  }

  private LogJson recent(String checksumField, String action) {
    for (long at = version; at >= 0 && at >= version - RECENT_COMMITS; at--) {
      LogJson noted = (at == version ? checksum : log.checksum(at)).get(checksumField);
      if (noted.isPresent()) {
        return noted;
      }
      Optional<LogJson> committed = log.commit(at).map(commit -> commit.action(action));
      if (committed.isEmpty() || committed.get().isPresent()) {
        return committed.orElse(LogJson.MISSING);
      }
    }
    return LogJson.MISSING;
  }

  private synchronized <T> T replay(Function<Snapshot, T> question) {
    Exception standaloneFailure = null;
    if (!(snapshot instanceof KernelSnapshot)
        && Protocol.of(recent("protocol", "protocol")).readerVersion() == 1) {
      try {
        snapshot = snapshot == null ? new StandaloneSnapshot(log.table(), version) : snapshot;
        return question.apply(snapshot);
      } catch (Exception e) {
        // Standalone has no one exception for a table that is too new, and throws undeclared ones.
        standaloneFailure = e;
      }
    }
    try {
      snapshot =
          snapshot instanceof KernelSnapshot ? snapshot : new KernelSnapshot(log.table(), version);
      return question.apply(snapshot);
    } catch (MillraceException e) {
      throw e;
    } catch (RuntimeException e) {
      if (standaloneFailure != null) {
        e.addSuppressed(standaloneFailure);
      }
      throw log.unreadable(Objects.toString(e.getMessage(), e.toString()), e);
    }
  }
}
