package dev.millrace.engine.local.window;

import dev.millrace.api.batch.Batch;
import java.util.Arrays;

/** Some whole partitions, one after another, each in its order. */
final class Partitions {
  private final Batch rows;
  private final int[] starts;
  private final boolean[] startsPeers;

  private Partitions(Batch rows, int[] starts, boolean[] startsPeers) {
    this.rows = rows;
    this.starts = starts;
    this.startsPeers = startsPeers;
  }

  /** The partitions that lie between the positions {@code bounds} of the sorted rows. */
  static Partitions cut(Batch all, int[] order, boolean[] changes, int[] bounds) {
    int from = bounds[0];
    int to = bounds[bounds.length - 1];
    int[] starts = new int[bounds.length];
    Arrays.setAll(starts, i -> bounds[i] - from);
    return new Partitions(
        all.take(Arrays.copyOfRange(order, from, to), to - from),
        starts,
        Arrays.copyOfRange(changes, from, to));
  }

  Batch rows() {
    return rows;
  }

  int size() {
    return rows.rows();
  }

  int count() {
    return starts.length - 1;
  }

  int start(int partition) {
    return starts[partition];
  }

  int end(int partition) {
    return starts[partition + 1];
  }

  /** Whether the row's order keys differ from those of the row before. */
  boolean startsPeers(int row) {
    return startsPeers[row];
  }
}
