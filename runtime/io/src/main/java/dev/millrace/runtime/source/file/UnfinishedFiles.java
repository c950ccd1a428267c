package dev.millrace.runtime.source.file;

import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Waits for local files that may still be being written. An object store shows a file only once it
 * is whole, and most formats fail when they are cut off, but plain text reads as other values.
 */
public final class UnfinishedFiles {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 100;

  private final Instant started = Instant.now();
  private final String alias;
  private final SourceOptions options;

  private UnfinishedFiles(String alias, SourceOptions options) {
    this.alias = alias;
    this.options = options;
  }

  public static List<ListedFile> awaitAll(
      String alias, SourceOptions options, List<ListedFile> listed) throws IOException {
    UnfinishedFiles unfinished = new UnfinishedFiles(alias, options);
    List<ListedFile> finished = new ArrayList<>();
    for (ListedFile file : listed) {
      finished.add(unfinished.awaited(file));
    }
    return finished;
  }

  /** The file as it is once it has stayed the same for the time that the options give. */
  private ListedFile awaited(ListedFile file) throws IOException {
    Location.Entry entry = file.entry();
    Instant quietSince = Collections.min(List.of(Instant.ofEpochMilli(entry.modified()), started));
    if (isOver(quietSince, options.settleTime())
        || entry.location().localPath().isEmpty()
        || !mayBeCutOff(entry)) {
      return file;
    }
    while (!isOver(quietSince, options.settleTime())) {
      pause(POLL_MILLIS);
      Location.Entry now =
          entry
              .location()
              .stat()
              .orElseThrow(() -> new NoSuchFileException(file.entry().location().toString()));
      if (!now.equals(entry)) {
        if (isOver(started, LONGEST_WAIT)) {
          throw FileBytes.of(alias, now)
              .problem(
                  "is still being written. Run again when it is complete; a name that ends in .tmp is ignored until then.");
        }
        entry = now;
        quietSince = Instant.now();
      }
    }
    return new ListedFile(file.relativePath(), entry);
  }

  private boolean mayBeCutOff(Location.Entry file) throws IOException {
    FileFormat format =
        options.format() != null
            ? options.format()
            : FileFormat.ofFile(file.location().name()).orElse(null);
    if (format == FileFormat.BINARY) {
      return true;
    } else if (file.size() == 0
        || FileBytes.of(alias, file).isPacked()
        || (format != FileFormat.CSV && format != FileFormat.TSV && format != FileFormat.TEXT)) {
      return false;
    }
    try (SeekableByteChannel channel = file.location().open()) {
      // In UTF-16 and UTF-32, zeros follow the line end.
      ByteBuffer end = ByteBuffer.allocate((int) Math.min(4, file.size()));
      channel.position(file.size() - end.capacity()).read(end);
      return channel.size() != file.size()
          || !new String(end.array(), StandardCharsets.ISO_8859_1).matches("(?s).*[\r\n]\0*");
    }
  }

  private static boolean isOver(Instant since, Duration time) {
    return !Instant.now().isBefore(since.plus(time));
  }

  public static void pause(long millis) throws IOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
