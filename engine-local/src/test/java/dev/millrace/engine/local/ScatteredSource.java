package dev.millrace.engine.local;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.engine.local.vector.Concatenation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Rows in many splits that claim to be heavy, so that even a few are read by several threads. */
final class ScatteredSource implements Source {
  final List<ScanRequest> requests = new CopyOnWriteArrayList<>();
  final AtomicInteger opened = new AtomicInteger();
  final AtomicInteger closed = new AtomicInteger();

  private final Schema schema;
  private final int splits;
  private final IntFunction<Batch> batches;

  ScatteredSource(Schema schema, int splits, IntFunction<Batch> batches) {
    this.schema = schema;
    this.splits = splits;
    this.batches = batches;
  }

  /** Every second batch has its text dictionary-coded, with each entry twice. */
  static ScatteredSource of(String columns, List<List<Object>> rows, int rowsPerSplit) {
    Schema schema = Schema.parse(columns);
    List<Batch> batches = new ArrayList<>();
    for (int from = 0; from < rows.size(); from += rowsPerSplit) {
      Batch batch =
          Batch.of(schema, rows.subList(from, Math.min(rows.size(), from + rowsPerSplit)));
      batches.add(
          batches.size() % 2 == 0
              ? batch
              : new Batch(
                  batch.rows(), batch.columns().stream().map(ScatteredSource::coded).toList()));
    }
    return new ScatteredSource(schema, batches.size(), batches::get);
  }

  private static Vector coded(Vector vector) {
    if (!(vector instanceof BytesVector text)) {
      return vector;
    }
    int size = text.size();
    Vector entries = new BytesVector(text.type(), size, text.data(), text.offsets(), null);
    BytesVector twice = (BytesVector) Concatenation.of(text.type(), List.of(entries, entries));
    return new DictionaryVector(
        size,
        IntStream.range(0, size).map(row -> row + row % 2 * size).toArray(),
        twice,
        text.nulls());
  }

  @Override
  public String name() {
    return "scattered";
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long estimatedBytes() {
    return 1000L * splits * schema.size();
  }

  @Override
  public List<Split> splits(ScanRequest request) {
    requests.add(request);
    return IntStream.range(0, splits)
        .<Split>mapToObj(index -> new Piece(this, index, request.columns()))
        .toList();
  }

  private record Piece(ScatteredSource source, int index, List<Integer> columns) implements Split {
    @Override
    public BatchReader open() {
      source.opened.incrementAndGet();
      return new BatchReader() {
        private boolean read;

        @Override
        public Batch next() {
          Batch batch = read ? null : source.batches.apply(index).select(columns);
          read = true;
          return batch;
        }

        @Override
        public void close() {
          source.closed.incrementAndGet();
        }
      };
    }

    @Override
    public long estimatedBytes() {
      return 8 << 20;
    }
  }
}
