package dev.millrace.runtime.source.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** A text that changes whenever a file's content may have. */
public final class FileStamp {
  /** A file system's clock moves in steps, and two writes within one step get the same time. */
  private static final Duration CLOCK_STEP = Duration.ofMillis(20);

  private FileStamp() {}

  public static String of(Location.Entry file) throws IOException {
    if (file.tag() != null) {
      return file.size() + ":" + file.tag();
    }
    String stamp = file.size() + ":" + file.modified();
    Path path = file.location().localPath().orElse(null);
    if (path == null || !path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return stamp;
    }
    Map<String, Object> status = Files.readAttributes(path, "unix:ctime,ino");
    FileTime changed = (FileTime) requireNonNull(status.get("ctime"));
    if (Duration.between(changed.toInstant(), Instant.now()).abs().compareTo(CLOCK_STEP) < 0) {
      return UUID.randomUUID().toString();
    }
    return stamp + ":" + changed.to(TimeUnit.MICROSECONDS) + ":" + status.get("ino");
  }
}
