package dev.millrace.runtime.export;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.Sources;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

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
        if (sources.reads(source.getValue(), Location.of(file))) {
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
    try (rows) {
      check(file);
      AtomicLong count = new AtomicLong();
      Location.of(file).write(out -> count.set(format.write(schema, rows, out)));
      return count.get();
    } catch (IOException e) {
      throw failure(file, e);
    } catch (UncheckedIOException e) {
      throw failure(file, requireNonNull(e.getCause()));
    }
  }

  private static MillraceException failure(Path file, IOException cause) {
    return new MillraceException("Cannot export to " + file + ": " + cause, cause);
  }
}
