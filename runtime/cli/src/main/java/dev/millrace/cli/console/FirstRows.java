package dev.millrace.cli.console;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first rows of another reader, which is read no further than they need. */
public final class FirstRows implements BatchReader {
  private final BatchReader all;
  private long wanted;
  private boolean cut;

  public FirstRows(BatchReader all, long count) {
    this.all = all;
    this.wanted = count;
  }

  @Override
  public @Nullable Batch next() {
    // One row past the limit tells whether there are more.
    Batch batch = cut ? null : all.next();
    if (batch == null) {
      return null;
    }
    int count = (int) Math.min(wanted, batch.rows());
    wanted -= count;
    cut = count < batch.rows();
    return cut ? batch.take(IntStream.range(0, count).toArray(), count) : batch;
  }

  public boolean leftSomeOut() {
    return cut;
  }

  @Override
  public void close() {
    all.close();
  }
}
