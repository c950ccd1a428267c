package dev.millrace.runtime.delta;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.storage.Location;
import dev.millrace.runtime.table.TableVersion;
import java.net.URI;
import java.util.Optional;

/** Opens Delta tables without Spark. Nothing is kept from one opening to the next. */
public final class DeltaTables {
  private DeltaTables() {}

  /** The latest version of the table in {@code folder}, or none when no commit is there. */
  public static Optional<TableVersion> latest(Location folder) {
    LogFolder log = LogFolder.list(folder);
    long version = log.latestVersion();
    if (version < 0) {
      return Optional.empty();
    }
    if (!log.reaches(version)) {
      throw log.unreadable(
          "its log lacks commits before version " + version + ". Restore them from a copy", null);
    }
    return Optional.of(new DeltaVersion(log, version));
  }

  /** Where a file of the table in {@code folder} lies, which for a shallow clone is outside it. */
  public static Location locate(Location folder, DataFile file) {
    URI uri = URI.create(file.path());
    if (uri.getScheme() == null && !uri.getPath().startsWith("/")) {
      return folder.resolve(uri.getPath());
    }
    URI absolute = folder.uri().resolve(uri);
    boolean isLocal = "file".equals(absolute.getScheme()) && folder.localPath().isPresent();
    return isLocal ? folder.resolve(absolute.getPath()) : folder.at(absolute);
  }
}
