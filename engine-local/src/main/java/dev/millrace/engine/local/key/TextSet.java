package dev.millrace.engine.local.key;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import dev.millrace.engine.local.vector.Slices;
import dev.millrace.engine.local.vector.Vectors;
import dev.millrace.engine.local.vector.Words;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Distinct byte strings, numbered from 0 in the order in which they were added. */
final class TextSet {
  /** From this many bytes on, the processor's checksum instruction is the fastest hash. */
  private static final int LONG_TEXT = 32;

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

  /**
   * Writes each value's number. One that is new is added if {@code add}, and else gives -1. The
   * work is in passes, so that the processor waits for many cache misses at once.
   */
  void number(Vector values, boolean add, int[] numbers) {
    Slices slices = Slices.of(values);
    byte[] text = slices.data();
    int[] hashes = new int[Math.min(values.size(), Slots.ROWS_AT_ONCE)];
    long[] work = new long[hashes.length];
    for (int from = 0; from < values.size(); from += hashes.length) {
      int count = Math.min(hashes.length, values.size() - from);
      hashAll(slices, from, count, hashes);
      slots.candidates(hashes, count, work, numbers, from);
      fetchCandidates(numbers, from, count, work);
      for (int i = 0; i < count; i++) {
        int row = from + i;
        int start = slices.start(row);
        int end = slices.end(row);
        boolean unsettled =
            numbers[row] < 0
                ? add
                : (end > start && work[i] != text[start]) || !holds(numbers[row], text, start, end);
        if (unsettled && !values.isNull(row)) {
          numbers[row] = numberOf(text, start, end, hashes[i], add);
        }
      }
    }
  }

  private static void hashAll(Slices slices, int from, int count, int[] hashes) {
    CRC32C checksum = new CRC32C();
    for (int i = 0; i < count; i++) {
      int start = slices.start(from + i);
      int end = slices.end(from + i);
      if (end - start < LONG_TEXT) {
        hashes[i] = hash(slices.data(), start, end);
      } else {
        checksum.reset();
        checksum.update(slices.data(), start, end - start);
        hashes[i] = Slots.finish(checksum.getValue());
      }
    }
  }

  private void fetchCandidates(int[] numbers, int from, int count, long[] firstBytes) {
    for (int i = 0; i < count; i++) {
      firstBytes[i] = data[Math.min(data.length - 1, offsets[Math.max(0, numbers[from + i])])];
    }
  }

  private boolean holds(int number, byte[] text, int from, int to) {
    return Arrays.equals(data, offsets[number], offsets[number + 1], text, from, to);
  }

  private int numberOf(byte[] text, int from, int to, int hash, boolean add) {
    for (int slot = slots.first(hash); ; slot = slots.next(slot)) {
      long entry = slots.entry(slot);
      if (entry == Slots.FREE) {
        return add ? append(text, from, to, slot, hash) : -1;
      }
      int number = Slots.number(entry);
      if (Slots.hash(entry) == hash && holds(number, text, from, to)) {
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
