package dev.millrace.engine.local.spill;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchFile;
import dev.millrace.api.batch.KeptBatch;
import org.jspecify.annotations.Nullable;

/**
 * What one operator holds: bytes of the budget, and a file once it spills. Safe for all threads.
 */
public final class Claim implements AutoCloseable {
  /** A claim of up to this share of the budget is always granted, as spilling would gain little. */
  private static final int SMALL_SHARE = 256;

  private final Budget budget;
  private final boolean favoursSmall;
  private long taken;
  private volatile boolean refused;
  private @Nullable BatchFile file;

  private Claim(Budget budget, boolean favoursSmall) {
    this.budget = budget;
    this.favoursSmall = favoursSmall;
  }

  static Claim ofOperator(Budget budget) {
    return new Claim(budget, true);
  }

  /** There is no limit to the number of results, so even small ones must fit. */
  public static Claim ofResult(Budget budget) {
    return new Claim(budget, false);
  }

  /** Whether these bytes may be held too. After one refusal, none may. */
  public synchronized boolean grow(long bytes) {
    if (!refused) {
      taken += bytes;
      refused = !budget.take(bytes) && !(favoursSmall && taken <= budget.bytes() / SMALL_SHARE);
    }
    return !refused;
  }

  public boolean isRefused() {
    return refused;
  }

  /** Gives the memory back, and leaves the file. */
  public synchronized void release() {
    budget.giveBack(taken);
    taken = 0;
  }

  KeptBatch write(Batch batch) {
    return file().write(batch);
  }

  private synchronized BatchFile file() {
    if (file == null) {
      file = new BatchFile();
    }
    return file;
  }

  @Override
  public synchronized void close() {
    release();
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
