package dev.millrace.runtime.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Parquet's mix of repeated and bit-packed runs, which holds null flags and dictionary
 * codes.
 */
final class HybridDecoder {
  /** The bytes after the data that may be read, though their values are not used. */
  static final int SLACK = Long.BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] data;
  private final int end;
  private final int width;
  private int nextRun;

  private int leftInRun;
  private boolean isPacked;
  private int repeated;
  private long bit;

  HybridDecoder(ByteBuffer bytes, int width) {
    int from = bytes.arrayOffset() + bytes.position();
    int to = from + bytes.remaining();
    boolean hasSlack = to + SLACK <= bytes.array().length;
    this.data = hasSlack ? bytes.array() : Arrays.copyOfRange(bytes.array(), from, to + SLACK);
    this.nextRun = hasSlack ? from : 0;
    this.end = nextRun + bytes.remaining();
    this.width = Objects.checkIndex(width, Integer.SIZE + 1);
  }

  void read(int[] values, int count) {
    for (int done = 0; done < count; ) {
      int length = take(count - done);
      if (isPacked) {
        unpack(values, done, done + length);
      } else {
        Arrays.fill(values, done, done + length, repeated);
      }
      done += length;
    }
  }

  /** For values of one bit: true at each that is zero, or no array when none is. */
  boolean @Nullable [] readZeros(int count) {
    boolean[] zeros = null;
    for (int done = 0; done < count; ) {
      int length = take(count - done);
      if (isPacked) {
        for (int index = done; index < done + length; index++, bit++) {
          if ((data[(int) (bit >>> 3)] >> (bit & 7) & 1) == 0) {
            zeros = zeros == null ? new boolean[count] : zeros;
            zeros[index] = true;
          }
        }
      } else if (repeated == 0) {
        zeros = zeros == null ? new boolean[count] : zeros;
        Arrays.fill(zeros, done, done + length, true);
      }
      done += length;
    }
    return zeros;
  }

  private void unpack(int[] values, int from, int to) {
    int start = (int) (bit >>> 3);
    int offset = (int) (bit & 7);
    int mask = (int) ((1L << width) - 1);
    for (int index = from; index < to; index++, offset += width) {
      values[index] =
          (int) ((long) LONGS.get(data, start + (offset >>> 3)) >>> (offset & 7)) & mask;
    }
    bit += (long) (to - from) * width;
  }

  /** Claims up to {@code wanted} values of one run. */
  private int take(int wanted) {
    while (leftInRun == 0) {
      startRun();
    }
    int length = Math.min(wanted, leftInRun);
    leftInRun -= length;
    return length;
  }

  private void startRun() {
    if (nextRun >= end) {
      throw new IllegalStateException("a page has fewer values than its header gives");
    }
    int header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = data[nextRun++];
      header |= (next & 0x7f) << shift;
    }
    isPacked = (header & 1) == 1;
    if (isPacked) {
      // Some writers leave out the padding of the last run.
      long values = 8L * (header >>> 1);
      long present =
          width == 0 ? values : Math.min(values, 8L * Math.max(0, end - nextRun) / width);
      leftInRun = Math.toIntExact(present);
      bit = 8L * nextRun;
      nextRun = (int) Math.min(end, nextRun + values / 8 * width);
    } else {
      leftInRun = header >>> 1;
      repeated = (int) ((long) LONGS.get(data, nextRun) & ((1L << width) - 1));
      nextRun += (width + 7) / 8;
    }
  }
}
