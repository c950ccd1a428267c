package dev.millrace.api.optimize;

import dev.millrace.api.batch.PendingBatch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Applies key filters to one batch after another, the sharpest first. Used by one thread. */
public final class KeySieve {
  /** A filter that lets most of this many rows through is not worth its time. */
  private static final int TRIAL_ROWS = 16_384;

  private static final double MOST_ROWS = 0.8;

  private static final class Trial {
    final KeyFilter filter;
    long offered;
    long passed;

    Trial(KeyFilter filter) {
      this.filter = filter;
    }

    double share() {
      return (double) passed / (double) Math.max(1, offered);
    }
  }

  private final List<Trial> trials;

  public KeySieve(List<KeyFilter> filters) {
    this.trials = new ArrayList<>(filters.stream().map(Trial::new).toList());
  }

  /** {@code rows} starts with all the batch's positions. Keeps those that pass, and counts them. */
  public int retain(PendingBatch batch, int[] rows) {
    int count = batch.rows();
    trials.removeIf(trial -> trial.offered >= TRIAL_ROWS && trial.share() >= MOST_ROWS);
    trials.sort(Comparator.comparingDouble(Trial::share));
    for (int i = 0; i < trials.size() && count > 0; i++) {
      Trial trial = trials.get(i);
      trial.offered += count;
      count = trial.filter.keys().retain(batch.take(trial.filter.column(), rows, count), rows);
      trial.passed += count;
    }
    return count;
  }
}
