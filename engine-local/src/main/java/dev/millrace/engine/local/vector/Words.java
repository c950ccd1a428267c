package dev.millrace.engine.local.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads text eight bytes at a time. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** Eight bytes, the first one lowest. */
  public static long at(byte[] data, int from) {
    return (long) LONGS.get(data, from);
  }

  /** Fewer than eight bytes, the first one lowest, and then zeros. */
  public static long partial(byte[] data, int from, int length) {
    if (from <= data.length - Long.BYTES) {
      return at(data, from) & ((1L << (length * Byte.SIZE)) - 1);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (data[from + i] & 0xFFL) << (i * Byte.SIZE);
    }
    return word;
  }
}
