package dev.millrace.engine.local.key;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.frame.Type;
import dev.millrace.engine.local.vector.Vectors;
import dev.millrace.engine.local.vector.Words;
import java.util.Arrays;

/** Distinct byte strings, numbered from 0 in the order in which they were added. */
final class TextSet {
  private byte[] data = new byte[64];
  private int[] offsets = new int[16];
  private int size;
  private final Slots slots = new Slots();

  int size() {
    return size;
  }

  BytesVector values(Type type) {
    return new BytesVector(type, size, data, offsets, null);
  }

  /** The value's number. One that is new is added if {@code add}, and else gives -1. */
  int numberOf(byte[] text, int from, int to, boolean add) {
    int hash = hash(text, from, to);
    for (int slot = slots.first(hash); ; slot = slots.next(slot)) {
      long entry = slots.entry(slot);
      if (entry == Slots.FREE) {
        return add ? append(text, from, to, slot, hash) : -1;
      }
      int number = Slots.number(entry);
      if (Slots.hash(entry) == hash
          && Arrays.equals(data, offsets[number], offsets[number + 1], text, from, to)) {
        return number;
      }
    }
  }

  private int append(byte[] text, int from, int to, int slot, int hash) {
    long end = (long) offsets[size] + to - from;
    if (end > data.length) {
      data = Arrays.copyOf(data, Vectors.grownLength(data.length, end));
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, Vectors.grownLength(offsets.length, size + 2L));
    }
    System.arraycopy(text, from, data, offsets[size], to - from);
    offsets[size + 1] = (int) end;
    slots.put(slot, hash, size);
    slots.reserve(size + 2L);
    return size++;
  }

  private static int hash(byte[] text, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      hash = Slots.mix(hash, Words.at(text, at));
    }
    return Slots.finish(Slots.mix(hash, Words.partial(text, at, to - at)));
  }
}
