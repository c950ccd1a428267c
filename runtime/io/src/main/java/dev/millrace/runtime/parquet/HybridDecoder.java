package dev.millrace.runtime.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/**
 * Decodes Parquet's mix of repeated and bit-packed runs, which holds null flags and dictionary
 * codes.
 */
final class HybridDecoder {
  /** The bytes after the data that may be read, though their values are not used. */
  static final int SLACK = Long.BYTES;

  /** What one load holds, wherever in a byte it starts. */
  private static final int BITS_AT_ONCE = 56;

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

  /**
   * Of the next {@code total} values, those at the first {@code count} positions, which never fall.
   * The two arrays may be one.
   */
  void read(int total, int[] positions, int count, int[] values) {
    int mask = (int) ((1L << width) - 1);
    int index = 0;
    for (int done = 0; done < total; ) {
      int end = done + take(total - done);
      if (isPacked) {
        long origin = bit - (long) done * width;
        for (; index < count && positions[index] < end; index++) {
          values[index] = (int) bitsAt(origin + (long) positions[index] * width) & mask;
        }
        bit = origin + (long) end * width;
      } else {
        for (; index < count && positions[index] < end; index++) {
          values[index] = repeated;
        }
      }
      done = end;
    }
  }

  /**
   * For values of one bit: sets their bits in words that are 0, and one longer than they need be.
   */
  void readBits(long[] words, int count) {
    for (int done = 0; done < count; ) {
      int length = take(Math.min(count - done, BITS_AT_ONCE));
      long bits = (isPacked ? bitsAt(bit) : -repeated) & ((1L << length) - 1);
      words[done >>> 6] |= bits << done;
      words[(done >>> 6) + 1] |= (bits >>> 1) >>> ~done;
      bit += length;
      done += length;
    }
  }

  private long bitsAt(long position) {
    return (long) LONGS.get(data, (int) (position >>> 3)) >>> (position & 7);
  }

  private void unpack(int[] values, int from, int to) {
    int bits = width;
    int mask = (int) ((1L << bits) - 1);
    long position = bit;
    int index = from;
    for (; 4 * bits <= BITS_AT_ONCE && index < to - 3; index += 4, position += 4L * bits) {
      long four = bitsAt(position);
      values[index] = (int) four & mask;
      values[index + 1] = (int) (four >>> bits) & mask;
      values[index + 2] = (int) (four >>> (2 * bits)) & mask;
      values[index + 3] = (int) (four >>> (3 * bits)) & mask;
    }
    for (; index < to; index++, position += bits) {
      values[index] = (int) bitsAt(position) & mask;
    }
    bit = position;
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
