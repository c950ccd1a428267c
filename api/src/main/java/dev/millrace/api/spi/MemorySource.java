package dev.millrace.api.spi;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.List;
import java.util.OptionalLong;

/** Rows held in memory. */
public final class MemorySource implements Source {
  private static final int BYTES_PER_VALUE = 8;

  private final String name;
  private final Schema schema;
  private final List<Batch> batches;

  public MemorySource(String name, Schema schema, List<Batch> batches) {
    this.name = name;
    this.schema = schema;
    this.batches = List.copyOf(batches);
  }

  /** Rows that are lists of Java values, as {@link Type} lists them. */
  public static MemorySource ofRows(String name, Schema schema, List<? extends List<?>> rows) {
    return new MemorySource(name, schema, List.of(Batch.of(schema, rows)));
  }

  public List<Batch> batches() {
    return batches;
  }

  public long rowCount() {
    return batches.stream().mapToLong(Batch::rows).sum();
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
    return batches.stream()
        .<Split>map(batch -> new Piece(batch.select(request.columns())))
        .toList();
  }

  private record Piece(Batch batch) implements Split {
    @Override
    public BatchReader open() {
      return BatchReader.of(List.of(batch));
    }

    @Override
    public long estimatedBytes() {
      return (long) batch.rows() * batch.columns().size() * BYTES_PER_VALUE;
    }
  }
}
