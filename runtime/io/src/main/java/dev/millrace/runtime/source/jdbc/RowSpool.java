package dev.millrace.runtime.source.jdbc;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.source.option.SourceException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches in a temporary file. The file loses its name at once, so no other program finds it and it
 * goes when the rows are no longer used, or the process ends in any way.
 */
final class RowSpool {
  /** A split carries its rows to another process, so few should be sent together. */
  private static final int SENDING_WEIGHT = 16;

  private record Block(long offset, int length) {}

  private final String alias;
  private final List<List<Block>> batches = new ArrayList<>();
  private final List<Integer> batchRows = new ArrayList<>();
  private @Nullable RandomAccessFile file;
  private long bytes;

  RowSpool(String alias) {
    this.alias = alias;
  }

  synchronized void add(Batch batch) {
    List<Block> blocks = new ArrayList<>();
    try {
      if (file == null) {
        file = unnamedFile();
      }
      for (Vector column : batch.columns()) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(block)) {
          out.writeObject(column);
        }
        file.write(block.toByteArray());
        blocks.add(new Block(bytes, block.size()));
        bytes += block.size();
      }
    } catch (IOException e) {
      throw new SourceException(
          alias,
          "its rows cannot be kept in "
              + System.getProperty("java.io.tmpdir")
              + ": "
              + e.getMessage()
              + ". Make room there, or set java.io.tmpdir.",
          e);
    }
    batches.add(blocks);
    batchRows.add(batch.rows());
  }

  private static RandomAccessFile unnamedFile() throws IOException {
    File path = Files.createTempFile("millrace", ".rows").toFile();
    RandomAccessFile opened = new RandomAccessFile(path, "rw");
    if (!path.delete()) {
      path.deleteOnExit();
    }
    return opened;
  }

  synchronized long bytes() {
    return bytes;
  }

  synchronized long rows() {
    return batchRows.stream().mapToLong(Integer::longValue).sum();
  }

  synchronized List<Split> splits(List<Integer> columns) {
    return IntStream.range(0, batches.size())
        .<Split>mapToObj(
            batch ->
                new OnDisk(
                    this,
                    batchRows.get(batch),
                    columns.stream().map(batches.get(batch)::get).toList()))
        .toList();
  }

  private synchronized byte[] read(Block block) throws IOException {
    byte[] content = new byte[block.length];
    requireNonNull(file).seek(block.offset);
    file.readFully(content);
    return content;
  }

  private record OnDisk(RowSpool spool, int rows, List<Block> blocks) implements Split {
    @Override
    public BatchReader open() {
      List<Vector> columns = new ArrayList<>();
      for (Block block : blocks) {
        try (ObjectInputStream in =
            new ObjectInputStream(new ByteArrayInputStream(spool.read(block)))) {
          columns.add((Vector) in.readObject());
        } catch (IOException | ClassNotFoundException e) {
          throw new SourceException(
              spool.alias, "its rows cannot be read back from their temporary file: " + e, e);
        }
      }
      return BatchReader.of(List.of(new Batch(rows, columns)));
    }

    @Override
    public long estimatedBytes() {
      return SENDING_WEIGHT * blocks.stream().mapToLong(Block::length).sum();
    }

    /** Another process cannot reach the file. */
    Object writeReplace() {
      return new Sent(open().toList(), estimatedBytes());
    }
  }

  private record Sent(List<Batch> batches, long estimatedBytes) implements Split {
    @Override
    public BatchReader open() {
      return BatchReader.of(batches);
    }
  }
}
