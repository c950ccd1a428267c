package dev.millrace.runtime.model;

import static dev.millrace.api.frame.Functions.col;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** Changes the input, both in the {@link Feed} and in its folder or table. */
final class Deliveries {
  private final Project project;
  private final Feed feed;

  /** Where each part's file is, or was last. */
  private final Map<Long, Path> files = new HashMap<>();

  /** A file that is both moved and changed cannot be told from a new one, so none is. */
  private final Set<Long> moved = new HashSet<>();

  private final Set<Long> altered = new HashSet<>();

  Deliveries(Project project) {
    this.project = project;
    this.feed = project.feed;
  }

  void land(Random random) throws IOException {
    deliver(feed.land(random), WriteMode.APPEND);
  }

  /** Overwrites the table, or one file. */
  void replace(Random random) throws IOException {
    if (feed.isTable()) {
      deliver(feed.overwrite(random), WriteMode.OVERWRITE);
    } else {
      long part = any(random);
      if (!moved.contains(part)) {
        altered.add(part);
        feed.alter(part, random);
        write(part);
      }
    }
  }

  void expire(Random random) throws IOException {
    if (feed.parts().size() == 1) {
      land(random);
    }
    long part = feed.expire();
    if (feed.isTable()) {
      project.onMain(millrace -> millrace.datasets().delete(table(), col("part").eq(part)));
    } else {
      Files.delete(files.get(part));
    }
  }

  void bringBack() throws IOException {
    if (!feed.isTable() && feed.hasExpiredParts()) {
      write(feed.bringBack());
    }
  }

  /** Moves or compresses a file, or compacts the table. */
  void move(Random random) throws IOException {
    if (feed.isTable()) {
      project.onMain(millrace -> millrace.datasets().optimize(table()));
      return;
    }
    long part = any(random);
    if (altered.contains(part)) {
      return;
    }
    moved.add(part);
    Path from = files.get(part);
    if (random.nextBoolean()) {
      Path to =
          Files.createDirectories(project.folder.resolve("raw/done")).resolve(from.getFileName());
      files.put(part, Files.move(from, to));
    } else if (from.toString().endsWith(".csv")) {
      files.put(part, Path.of(from + ".gz"));
      write(part);
      Files.delete(from);
    }
  }

  private void deliver(long part, WriteMode mode) throws IOException {
    if (feed.isTable()) {
      List<List<Object>> rows = feed.rowsOf(part).stream().map(Row::values).toList();
      MemorySource source = MemorySource.ofRows("rows", Schema.parse(Row.SCHEMA), rows);
      project.onMain(millrace -> millrace.datasets().store(source, table(), mode));
    } else {
      files.put(
          part, Files.createDirectories(project.folder.resolve("raw")).resolve(part + ".csv"));
      write(part);
    }
  }

  private void write(long part) throws IOException {
    Path file = files.get(part);
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      out.write(Row.toCsv(feed.rowsOf(part)).getBytes(UTF_8));
    }
  }

  private long any(Random random) {
    return feed.parts().get(random.nextInt(feed.parts().size()));
  }

  private DatasetName table() {
    return new DatasetName(project.names.input());
  }
}
