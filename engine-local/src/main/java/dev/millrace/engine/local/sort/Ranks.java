package dev.millrace.engine.local.sort;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.ObjectVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.engine.local.expression.ValueOrder;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.vector.Longs;
import dev.millrace.engine.local.vector.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Longs that order as a vector's values do, and are equal where those are. */
final class Ranks {
  /** A word of text holds this many bytes, and then how many were left, to tell "a" from "a\0". */
  private static final int BYTES_PER_WORD = 7;

  private Ranks() {}

  /** What a null row gets is unspecified. The array is only to be read. */
  static long[] of(Vector vector, Workers workers) {
    if (vector instanceof DictionaryVector coded && coded.dictionary().size() <= coded.size()) {
      long[] byCode = ofText(coded.dictionary(), workers);
      long[] ranks = new long[coded.size()];
      int[] codes = coded.codes();
      for (int row = 0; row < ranks.length; row++) {
        ranks[row] = coded.isNull(row) ? 0 : byCode[codes[row]];
      }
      return ranks;
    }
    if (vector instanceof DictionaryVector || vector instanceof BytesVector) {
      return ofText(BytesVector.flatten(vector), workers);
    }
    return vector instanceof ObjectVector ? ofObjects(vector) : Longs.of(vector);
  }

  private static long[] ofText(BytesVector text, Workers workers) {
    byte[] data = text.data();
    int[] offsets = text.offsets();
    int[] order = RadixSort.order(new TextKeys(text), text.size(), workers);
    boolean[] rises = new boolean[order.length];
    workers.mapRanges(
        order.length,
        (part, from, to) -> {
          for (int i = Math.max(1, from); i < to; i++) {
            int a = order[i - 1];
            int b = order[i];
            rises[i] =
                !Arrays.equals(data, offsets[a], offsets[a + 1], data, offsets[b], offsets[b + 1]);
          }
          return part;
        });
    long[] ranks = new long[order.length];
    long rank = 0;
    for (int i = 0; i < order.length; i++) {
      rank += rises[i] ? 1 : 0;
      ranks[order[i]] = rank;
    }
    return ranks;
  }

  private static long[] ofObjects(Vector vector) {
    long[] ranks = new long[vector.size()];
    Integer[] present =
        IntStream.range(0, ranks.length)
            .filter(row -> !vector.isNull(row))
            .boxed()
            .toArray(Integer[]::new);
    if (present.length > 1) {
      Comparator<Integer> order =
          Comparator.comparing(
              row -> requireNonNull(vector.get(row)), ValueOrder.of(vector.type()));
      Arrays.sort(present, order);
      for (int i = 1; i < present.length; i++) {
        ranks[present[i]] =
            ranks[present[i - 1]] + (order.compare(present[i - 1], present[i]) == 0 ? 0 : 1);
      }
    }
    return ranks;
  }

  /** UTF-8 in byte order is in code point order. */
  private record TextKeys(BytesVector text) implements RadixSort.Keys {
    @Override
    public void load(int depth, int[] rows, long[] words, int from, int to) {
      byte[] data = text.data();
      int[] offsets = text.offsets();
      for (int i = from; i < to; i++) {
        int start = offsets[rows[i]] + depth * BYTES_PER_WORD;
        int left = Math.min(offsets[rows[i] + 1] - start, BYTES_PER_WORD + 1);
        long bytes = Long.reverseBytes(Words.partial(data, start, Math.min(left, BYTES_PER_WORD)));
        words[i] = (bytes | left) ^ Long.MIN_VALUE;
      }
    }

    @Override
    public boolean continues(int depth, long word) {
      return (word & 0xFF) > BYTES_PER_WORD;
    }
  }
}
