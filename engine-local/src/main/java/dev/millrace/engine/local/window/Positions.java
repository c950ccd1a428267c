package dev.millrace.engine.local.window;

import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.engine.local.vector.Concatenation;
import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/** Window functions that depend only on where a row stands in its partition. */
final class Positions {
  private Positions() {}

  static Vector rank(WindowCall.Ranking ranking, Partitions partitions) {
    int[] ranks = new int[partitions.size()];
    for (int partition = 0; partition < partitions.count(); partition++) {
      int start = partitions.start(partition);
      int rank = 0;
      for (int row = start; row < partitions.end(partition); row++) {
        if (row == start
            || ranking == WindowCall.Ranking.ROW_NUMBER
            || partitions.startsPeers(row)) {
          rank = ranking == WindowCall.Ranking.DENSE_RANK ? rank + 1 : row - start + 1;
        }
        ranks[row] = rank;
      }
    }
    return new IntVector(Type.INT, ranks.length, ranks, null);
  }

  static Vector ntile(int buckets, Partitions partitions) {
    int[] tiles = new int[partitions.size()];
    for (int partition = 0; partition < partitions.count(); partition++) {
      int row = partitions.start(partition);
      int size = partitions.end(partition) - row;
      for (int bucket = 1; bucket <= Math.min(buckets, size); bucket++) {
        int next = row + size / buckets + (bucket <= size % buckets ? 1 : 0);
        Arrays.fill(tiles, row, next, bucket);
        row = next;
      }
    }
    return new IntVector(Type.INT, tiles.length, tiles, null);
  }

  static Vector shift(WindowCall.Shift shift, Vector values, Partitions partitions) {
    Object fallback = shift.fallback().value();
    int outside = fallback == null ? -1 : values.size();
    int[] sources = new int[values.size()];
    for (int partition = 0; partition < partitions.count(); partition++) {
      int start = partitions.start(partition);
      int end = partitions.end(partition);
      for (int row = start; row < end; row++) {
        long source = (long) row + shift.rows();
        sources[row] = source >= start && source < end ? (int) source : outside;
      }
    }
    return fallback == null
        ? Vectors.referOrNull(values, sources, sources.length)
        : Concatenation.of(
                values.type(), List.of(values, Vector.of(values.type(), List.of(fallback))))
            .take(sources, sources.length);
  }
}
