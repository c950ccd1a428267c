package dev.millrace.api.batch;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Type;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Batches in a temporary file, for any number of threads. The file loses its name at once, so no
 * other program finds it, and it goes when it is closed, when nothing refers to it any more, or
 * when the process ends in any way.
 */
public final class BatchFile implements AutoCloseable {
  private final Path folder = Path.of(System.getProperty("java.io.tmpdir"));

  /** No channel, which the interruption of one reader would close for all. */
  private final RandomAccessFile file;

  private long length;

  public BatchFile() {
    try {
      File path = Files.createTempFile(folder, "millrace", ".rows").toFile();
      this.file = new RandomAccessFile(path, "rw");
      if (!path.delete()) {
        path.deleteOnExit();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The bytes written so far. */
  public synchronized long length() {
    return length;
  }

  public KeptBatch write(Batch batch) {
    try {
      List<Block> blocks = new ArrayList<>(batch.columns().size());
      for (Vector column : batch.columns()) {
        ByteBuffer bytes = VectorBytes.write(column);
        blocks.add(new Block(column.type(), append(bytes), bytes.position()));
      }
      return new Written(this, batch.rows(), blocks);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized long append(ByteBuffer bytes) throws IOException {
    long offset = length;
    file.seek(offset);
    file.write(bytes.array(), bytes.arrayOffset(), bytes.position());
    length += bytes.position();
    return offset;
  }

  private Vector read(Block block, int rows) {
    try {
      byte[] bytes = new byte[block.length];
      synchronized (this) {
        file.seek(block.offset);
        file.readFully(bytes);
      }
      return VectorBytes.read(bytes, block.type, rows);
    } catch (IOException | ClassNotFoundException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private MillraceException failure(Exception cause) {
    return new MillraceException(
        "Cannot keep rows in a temporary file in %s: %s. Make room there, or set java.io.tmpdir to another folder."
            .formatted(folder, cause),
        cause);
  }

  /** One column of one batch. */
  private record Block(Type type, long offset, int length) {}

  private record Written(BatchFile file, int rows, List<Block> blocks) implements KeptBatch {
    @Override
    public Batch read() {
      return new Batch(rows, blocks.stream().map(block -> file.read(block, rows)).toList());
    }

    @Override
    public Batch read(List<Integer> columns) {
      return new Written(file, rows, columns.stream().map(blocks::get).toList()).read();
    }
  }
}
