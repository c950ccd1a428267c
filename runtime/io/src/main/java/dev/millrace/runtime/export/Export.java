package dev.millrace.runtime.export;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Writes results to local files, but never to one that a source reads. */
public final class Export {
  private final Sources sources;
  private final Map<String, SourceSpec> specs;

  /** {@code specs} are the project's sources, by alias. */
  public Export(Sources sources, Map<String, SourceSpec> specs) {
    this.sources = sources;
    this.specs = new TreeMap<>(specs);
  }

  /** Fails if {@link #write} would refuse the file. */
  public void check(Path file) {
    if (Files.isDirectory(file)) {
      throw new MillraceException("Cannot export to " + file + ": it is a folder.");
    }
    try {
      for (Map.Entry<String, SourceSpec> source : specs.entrySet()) {
        if (sources.reads(source.getValue(), file)) {
          throw new MillraceException(
              "Cannot export to "
                  + file
                  + ": the source '"
                  + source.getKey()
                  + "' reads from there. Export to another folder.");
        }
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /**
   * Makes or replaces the file, which keeps its old content unless all rows are written. Returns
   * their number.
   */
  public long write(Path file, Format format, Schema schema, BatchReader rows) {
    Path draft = file.toAbsolutePath().resolveSibling(".export-" + UUID.randomUUID() + ".tmp");
    try (rows) {
      check(file);
      Files.createDirectories(requireNonNull(draft.getParent()));
      try {
        long count = writeDraft(draft, format, schema, rows);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        return count;
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure(file, e);
    } catch (UncheckedIOException e) {
      throw failure(file, requireNonNull(e.getCause()));
    }
  }

  private static long writeDraft(Path draft, Format format, Schema schema, BatchReader rows)
      throws IOException {
    try (FileChannel channel =
            FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16)) {
      long count = format.write(schema, rows, out);
      channel.force(false);
      return count;
    }
  }

  private static MillraceException failure(Path file, IOException cause) {
    return new MillraceException("Cannot export to " + file + ": " + cause, cause);
  }
}
