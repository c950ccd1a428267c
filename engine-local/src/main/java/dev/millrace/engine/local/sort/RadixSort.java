package dev.millrace.engine.local.sort;

import dev.millrace.engine.local.flow.Cancellation;
import dev.millrace.engine.local.flow.Workers;
import dev.millrace.engine.local.vector.Vectors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable, parallel radix sort of row numbers, from the highest bits down. A row's key is a series
 * of words, and a later word is read only for rows that tie on the earlier ones.
 */
final class RadixSort {
  private static final int INSERTION_ROWS = 24;
  private static final int MOST_BITS = 11;
  private static final int SHARED_ROWS = 1 << 17;

  /** The keys of the rows. Called from several threads. */
  interface Keys {
    /** Sets {@code words[i]} to word number {@code depth} of row {@code rows[i]}, for a range. */
    void load(int depth, int[] rows, long[] words, int from, int to);

    /** Whether rows that share this word have a further one. */
    boolean continues(int depth, long word);
  }

  /** Rows that are yet to be ordered among themselves, by their words of one depth and on. */
  private record Range(int from, int to, int depth, boolean loaded) {
    int size() {
      return to - from;
    }
  }

  private final Keys keys;
  private final int[] rows;
  private final long[] words;

  private RadixSort(Keys keys, int size) {
    this.keys = keys;
    this.rows = Vectors.range(0, size);
    this.words = new long[size];
  }

  static int[] order(Keys keys, int size, Workers workers) {
    RadixSort sort = new RadixSort(keys, size);
    List<Range> small = sort.divide(workers);
    int tasks = Math.min(small.size(), 16 * workers.threads());
    workers.map(
        tasks,
        size,
        task ->
            sort.finish(
                small.subList(
                    (int) ((long) small.size() * task / tasks),
                    (int) ((long) small.size() * (task + 1) / tasks))));
    return sort.rows;
  }

  /** Has all threads split each large range together, until only ranges for one thread are left. */
  private List<Range> divide(Workers workers) {
    List<Range> small = new ArrayList<>();
    Deque<Range> pending = new ArrayDeque<>(List.of(new Range(0, rows.length, 0, false)));
    Scratch scratch = new Scratch();
    while (!pending.isEmpty()) {
      Range range = pending.pop();
      if (range.size() <= SHARED_ROWS) {
        small.add(range);
      } else {
        split(range, scratch, pending, workers);
      }
    }
    return small;
  }

  private int finish(List<Range> ranges) {
    Deque<Range> pending = new ArrayDeque<>(ranges);
    Scratch scratch = new Scratch();
    while (!pending.isEmpty()) {
      Range range = pending.pop();
      if (range.size() <= INSERTION_ROWS) {
        load(range, range.from, range.to);
        insertionSort(range.from, range.to, range.depth, pending);
      } else {
        split(range, scratch, pending, null);
      }
    }
    return ranges.size();
  }

  /** Spreads a range over buckets by the highest bits in which its words differ. */
  private void split(
      Range range, Scratch scratch, Deque<Range> pending, @Nullable Workers workers) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (long[] bounds : inParts(range, workers, (part, from, to) -> loadBounds(range, from, to))) {
      low = Math.min(low, bounds[0]);
      high = Math.max(high, bounds[1]);
    }
    if (low == high) {
      tie(range.from, range.to, range.depth, pending);
      return;
    }
    int bits = Math.min(MOST_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(range.size()));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - bits);
    Digit digit = new Digit(low, shift, (int) ((high - low) >>> shift) + 1);
    List<int[]> cursors = inParts(range, workers, (part, from, to) -> count(digit, from, to));
    int next = 0;
    for (int bucket = 0; bucket < digit.buckets; bucket++) {
      for (int[] cursor : cursors) {
        int count = cursor[bucket];
        cursor[bucket] = next;
        next += count;
      }
    }
    scratch.reserve(range.size());
    int[] ends =
        inParts(
                range,
                workers,
                (part, from, to) -> scatter(digit, cursors.get(part), scratch, from, to))
            .get(cursors.size() - 1);
    inParts(
        range,
        workers,
        (part, from, to) -> {
          System.arraycopy(scratch.rows, from - range.from, rows, from, to - from);
          System.arraycopy(scratch.words, from - range.from, words, from, to - from);
          return part;
        });
    int from = range.from;
    for (int end : ends) {
      int to = range.from + end;
      if (shift == 0) {
        tie(from, to, range.depth, pending);
      } else if (to - from > INSERTION_ROWS) {
        pending.push(new Range(from, to, range.depth, true));
      } else if (to - from > 1) {
        insertionSort(from, to, range.depth, pending);
      }
      from = to;
    }
  }

  private static <T> List<T> inParts(
      Range range, @Nullable Workers workers, Workers.RangeTask<T> task) {
    Cancellation.check();
    return workers == null
        ? List.of(task.apply(0, range.from, range.to))
        : workers.mapRanges(
            range.size(), (part, from, to) -> task.apply(part, range.from + from, range.from + to));
  }

  private void load(Range range, int from, int to) {
    if (!range.loaded) {
      keys.load(range.depth, rows, words, from, to);
    }
  }

  private long[] loadBounds(Range range, int from, int to) {
    load(range, from, to);
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      low = Math.min(low, words[i]);
      high = Math.max(high, words[i]);
    }
    return new long[] {low, high};
  }

  private int[] count(Digit digit, int from, int to) {
    int[] counts = new int[digit.buckets];
    for (int i = from; i < to; i++) {
      counts[digit.of(words[i])]++;
    }
    return counts;
  }

  private int[] scatter(Digit digit, int[] cursor, Scratch scratch, int from, int to) {
    for (int i = from; i < to; i++) {
      int target = cursor[digit.of(words[i])]++;
      scratch.words[target] = words[i];
      scratch.rows[target] = rows[i];
    }
    return cursor;
  }

  private void insertionSort(int from, int to, int depth, Deque<Range> pending) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int gap = i;
      for (; gap > from && words[gap - 1] > word; gap--) {
        words[gap] = words[gap - 1];
        rows[gap] = rows[gap - 1];
      }
      words[gap] = word;
      rows[gap] = row;
    }
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || words[i] != words[start]) {
        tie(start, i, depth, pending);
        start = i;
      }
    }
  }

  private void tie(int from, int to, int depth, Deque<Range> pending) {
    if (to - from > 1 && keys.continues(depth, words[from])) {
      pending.push(new Range(from, to, depth + 1, false));
    }
  }

  private record Digit(long lowest, int shift, int buckets) {
    int of(long word) {
      return (int) ((word - lowest) >>> shift);
    }
  }

  private static final class Scratch {
    int[] rows = {};
    long[] words = {};

    void reserve(int size) {
      if (size > rows.length) {
        rows = new int[Vectors.grownLength(rows.length, size)];
        words = new long[rows.length];
      }
    }
  }
}
