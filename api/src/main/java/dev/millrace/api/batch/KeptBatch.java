package dev.millrace.api.batch;

import java.util.List;

/** A batch that lies in the heap or in a {@link BatchFile}. Any thread may read it, many times. */
public interface KeptBatch {
  int rows();

  Batch read();

  /** The columns at these positions, in the order given. */
  Batch read(List<Integer> columns);

  /** A batch that is at hand. */
  record InHeap(Batch read) implements KeptBatch {
    @Override
    public int rows() {
      return read.rows();
    }

    @Override
    public Batch read(List<Integer> columns) {
      return read.select(columns);
    }
  }
}
