package dev.millrace.engine.local.key;

import org.jspecify.annotations.Nullable;

/** An index for any keys. */
final class HashIndex implements KeyIndex {
  private final KeyRows keys;
  private final Slots slots = new Slots();

  HashIndex(KeyRows keys) {
    this.keys = keys;
    slots.reserve(keys.size());
    int[] hashes = hashes(keys.columns(), keys.size());
    for (int number = 0; number < hashes.length; number++) {
      slots.add(hashes[number], number);
    }
  }

  void reserve(int more) {
    slots.reserve((long) keys.size() + more);
  }

  @Override
  public int @Nullable [] insert(long[][] words, int rows) {
    return slots.hasRoomFor((long) keys.size() + rows) ? lookUp(words, rows, true) : null;
  }

  @Override
  public int[] find(long[][] words, int rows) {
    return lookUp(words, rows, false);
  }

  /** Most rows are settled by passes in which the processor waits for many cache misses at once. */
  private int[] lookUp(long[][] words, int rows, boolean add) {
    int[] hashes = hashes(words, rows);
    int[] numbers = slots.candidates(hashes);
    boolean[] differs = keys.differ(numbers, words);
    for (int row = 0; row < rows; row++) {
      if (numbers[row] < 0 ? add : differs[row]) {
        numbers[row] = numberOf(words, row, hashes[row], add);
      }
    }
    return numbers;
  }

  private int numberOf(long[][] words, int row, int hash, boolean add) {
    for (int slot = slots.first(hash); ; slot = slots.next(slot)) {
      long entry = slots.entry(slot);
      if (entry == Slots.FREE) {
        if (!add) {
          return -1;
        }
        slots.put(slot, hash, keys.size());
        return keys.append(words, row);
      }
      if (Slots.hash(entry) == hash && keys.matches(Slots.number(entry), words, row)) {
        return Slots.number(entry);
      }
    }
  }

  private static int[] hashes(long[][] words, int rows) {
    long[] mixed = new long[rows];
    for (long[] column : words) {
      for (int row = 0; row < rows; row++) {
        mixed[row] = Slots.mix(mixed[row], column[row]);
      }
    }
    int[] hashes = new int[rows];
    for (int row = 0; row < rows; row++) {
      hashes[row] = Slots.finish(mixed[row]);
    }
    return hashes;
  }
}
