package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Vector;
import org.jspecify.annotations.Nullable;

/** Combines the null flags of vectors. */
final class NullMasks {
  private NullMasks() {}

  /** True where any of the vectors is null. The result may be one of their own arrays. */
  static boolean @Nullable [] anyOf(Vector... vectors) {
    boolean[] any = null;
    for (Vector vector : vectors) {
      boolean[] nulls = vector.nulls();
      if (any == null) {
        any = nulls;
      } else if (nulls != null) {
        boolean[] merged = new boolean[vector.size()];
        for (int row = 0; row < merged.length; row++) {
          merged[row] = any[row] || nulls[row];
        }
        any = merged;
      }
    }
    return any;
  }
}
