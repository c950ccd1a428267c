package dev.millrace.engine.local.flow;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.Vector;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads morsels on several threads and hands their batches over in order. What waits for the reader
 * is bounded, and a morsel's failure shows only when the reader gets that far.
 */
final class ReadAhead implements BatchReader {
  private static final long WAITING_BYTES =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);

  /** One morsel's output. */
  private static final class Slot {
    final Queue<Batch> batches = new ArrayDeque<>();
    boolean ended;
    @Nullable Throwable failure;
  }

  private final List<Morsel> morsels;
  private final List<Slot> slots;
  private final int window;
  private final Crew crew;
  private int claimed;
  private int reading;
  private long waitingBytes;
  private @Nullable Throwable thrown;

  ReadAhead(List<Morsel> morsels, Workers workers) {
    this.morsels = morsels;
    this.slots = Stream.generate(Slot::new).limit(morsels.size()).toList();
    this.window = 4 * workers.threads();
    this.crew = workers.start(Math.min(workers.threads(), morsels.size()), this::produce);
  }

  @Override
  public synchronized @Nullable Batch next() {
    if (thrown != null) {
      throw Crew.unchecked(thrown);
    }
    try {
      Cancellation.check();
      while (reading < slots.size()) {
        Slot slot = slots.get(reading);
        Batch batch = slot.batches.poll();
        if (batch != null) {
          waitingBytes -= bytes(batch);
          notifyAll();
          return batch;
        } else if (slot.failure != null) {
          throw Crew.unchecked(slot.failure);
        } else if (slot.ended) {
          reading++;
          notifyAll();
        } else {
          pause();
        }
      }
      return null;
    } catch (RuntimeException | Error e) {
      thrown = e;
      crew.stop();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    reading = slots.size();
    claimed = slots.size();
    slots.forEach(slot -> slot.batches.clear());
    crew.stop();
  }

  private void produce() {
    int index = -1;
    try {
      for (index = claim(); index < slots.size(); index = claim()) {
        int own = index;
        morsels.get(own).forEach(batch -> offer(own, batch));
        end(own);
      }
    } catch (Throwable e) {
      fail(index, e);
    }
  }

  private synchronized int claim() {
    while (claimed < slots.size() && claimed >= reading + window) {
      pause();
    }
    return claimed < slots.size() ? claimed++ : claimed;
  }

  private synchronized void offer(int index, Batch batch) {
    Queue<Batch> queue = slots.get(index).batches;
    while (waitingBytes > WAITING_BYTES && !(index == reading && queue.isEmpty())) {
      pause();
    }
    Cancellation.check();
    queue.add(batch);
    waitingBytes += bytes(batch);
    notifyAll();
  }

  private synchronized void end(int index) {
    slots.get(index).ended = true;
    notifyAll();
  }

  /** Marks the morsel that failed, or else the next one, which nobody will now start. */
  private synchronized void fail(int index, Throwable failure) {
    int failed = index < 0 || slots.get(index).ended ? claimed : index;
    if (failed < slots.size()) {
      slots.get(failed).failure = failure;
    }
    claimed = slots.size();
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Every caller loops.
  private synchronized void pause() {
    try {
      wait();
    } catch (InterruptedException e) {
      throw Cancellation.interrupted();
    }
  }

  private static long bytes(Batch batch) {
    long bytes = (long) batch.rows() * (batch.columns().size() + 1) * Long.BYTES;
    for (Vector column : batch.columns()) {
      bytes += column instanceof BytesVector text ? text.data().length : 0;
    }
    return bytes;
  }
}
