package dev.millrace.engine.local.join;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.Vector;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Rows of a probe batch, in ascending order, each with a row of the build side or with -1. */
final class Pairs {
  final int[] probeRows;
  final int[] buildRows;
  int count;

  Pairs(int capacity) {
    this(new int[capacity], new int[capacity], 0);
  }

  Pairs(int[] probeRows, int[] buildRows, int count) {
    this.probeRows = probeRows;
    this.buildRows = buildRows;
    this.count = count;
  }

  void retain(int[] positions, int kept) {
    for (int i = 0; i < kept; i++) {
      probeRows[i] = probeRows[positions[i]];
      buildRows[i] = buildRows[positions[i]];
    }
    count = kept;
  }

  /** The pairs' values in {@code columns}, which count through the probe's and then the build's. */
  Batch gather(Batch probe, Batch build, List<Integer> columns) {
    int width = probe.columns().size();
    boolean whole = count == probe.rows();
    boolean padded = false;
    for (int i = 0; i < count; i++) {
      whole &= probeRows[i] == i;
      padded |= buildRows[i] < 0;
    }
    List<Vector> gathered = new ArrayList<>(columns.size());
    for (int column : columns) {
      if (column < width) {
        gathered.add(whole ? probe.column(column) : probe.column(column).take(probeRows, count));
      } else {
        Vector values = build.column(column - width);
        gathered.add(
            padded
                ? Vectors.referOrNull(values, buildRows, count)
                : Vectors.refer(values, buildRows, count));
      }
    }
    return new Batch(count, gathered);
  }
}
