package dev.millrace.api.spi;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.KeptBatch;
import dev.millrace.api.frame.Schema;
import java.util.AbstractList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Rows that this process holds: in memory, or in a temporary file when an engine has spilled them.
 */
public final class MemorySource implements Source {
  private static final int BYTES_PER_VALUE = 8;

  private final String name;
  private final Schema schema;
  private final List<KeptBatch> kept;

  public MemorySource(String name, Schema schema, List<Batch> batches) {
    this(batches.stream().<KeptBatch>map(KeptBatch.InHeap::new).toList(), name, schema);
  }

  private MemorySource(List<KeptBatch> kept, String name, Schema schema) {
    this.name = name;
    this.schema = schema;
    this.kept = kept;
  }

  public static MemorySource ofKept(String name, Schema schema, List<KeptBatch> batches) {
    return new MemorySource(List.copyOf(batches), name, schema);
  }

  /** Rows that are lists of Java values, as {@link Type} lists them. */
  public static MemorySource ofRows(String name, Schema schema, List<? extends List<?>> rows) {
    return new MemorySource(name, schema, List.of(Batch.of(schema, rows)));
  }

  /** A batch that is on disk is read each time that the list is asked for it. */
  public List<Batch> batches() {
    return new AbstractList<>() {
      @Override
      public Batch get(int index) {
        return kept.get(index).read();
      }

      @Override
      public int size() {
        return kept.size();
      }
    };
  }

  public List<KeptBatch> kept() {
    return kept;
  }

  public long rowCount() {
    return kept.stream().mapToLong(KeptBatch::rows).sum();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long estimatedBytes() {
    return rowCount() * schema.size() * BYTES_PER_VALUE;
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(rowCount());
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    return kept.stream()
        .map(
            batch ->
                split(
                    batch,
                    request.columns(),
                    (long) batch.rows() * request.columns().size() * BYTES_PER_VALUE))
        .toList();
  }

  /** Some columns of one batch. */
  public static Split split(KeptBatch batch, List<Integer> columns, long estimatedBytes) {
    return new Unread(batch, columns, estimatedBytes);
  }

  private record Unread(KeptBatch batch, List<Integer> columns, long estimatedBytes)
      implements Split {
    @Override
    public BatchReader open() {
      return BatchReader.of(List.of(batch.read(columns)));
    }

    /** Another process is sent the rows themselves, and only these columns. */
    Object writeReplace() {
      return new Sent(batch.read(columns), estimatedBytes());
    }
  }

  private record Sent(Batch batch, long estimatedBytes) implements Split {
    @Override
    public BatchReader open() {
      return BatchReader.of(List.of(batch));
    }
  }
}
