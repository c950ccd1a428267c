package dev.millrace.engine.local;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.local.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Plan.Limit}, and stops its input as soon as it has enough. */
final class LimitReader implements BatchReader {
  private final BatchReader input;
  private long toSkip;
  private long toGive;

  LimitReader(BatchReader input, Plan.Limit limit) {
    this.input = input;
    this.toSkip = limit.offset();
    this.toGive = limit.count();
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = toGive == 0 ? null : input.next();
    if (batch == null) {
      return null;
    }
    int from = (int) Math.min(toSkip, batch.rows());
    int count = (int) Math.min(toGive, batch.rows() - from);
    toSkip -= from;
    toGive -= count;
    if (toGive == 0) {
      input.close();
    }
    return Vectors.slice(batch, from, from + count);
  }

  @Override
  public void close() {
    input.close();
  }
}
