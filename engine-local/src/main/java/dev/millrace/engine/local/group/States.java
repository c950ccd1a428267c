package dev.millrace.engine.local.group;

import dev.millrace.engine.local.vector.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Helps with the arrays in which accumulators keep a value for each group. */
final class States {
  private States() {}

  static long[] reserve(long[] states, int groups) {
    return groups <= states.length
        ? states
        : Arrays.copyOf(states, Vectors.grownLength(states.length, groups));
  }

  static double[] reserve(double[] states, int groups) {
    return groups <= states.length
        ? states
        : Arrays.copyOf(states, Vectors.grownLength(states.length, groups));
  }

  /** True for the groups with fewer than {@code least} values, or no array if there are none. */
  static boolean @Nullable [] fewerThan(int least, long[] counts, int groups) {
    boolean[] nulls = null;
    for (int group = 0; group < groups; group++) {
      if (counts[group] < least) {
        nulls = nulls == null ? new boolean[groups] : nulls;
        nulls[group] = true;
      }
    }
    return nulls;
  }
}
