package dev.millrace.runtime.source.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects text as UTF-8, through a dictionary for as long as values repeat. Used by one thread.
 */
public final class TextValues {
  private static final int MAX_ENTRIES = 2048;
  private static final int SLOTS = MAX_ENTRIES * 4;
  private static final int FIRST_CAPACITY = 64;

  /**
   * Fewer rows gain nothing from a dictionary, and a wide file would pay for one in each column.
   */
  private static final int ROWS_BEFORE_CODING = 256;

  private byte[] data = new byte[FIRST_CAPACITY];
  private int[] offsets = new int[FIRST_CAPACITY + 1];
  private int entries;
  private int[] codes = new int[FIRST_CAPACITY];
  private boolean @Nullable [] nulls;
  private int rows;

  /** An entry's position plus one, by hash. */
  private short @Nullable [] slots;

  private boolean repeats = true;

  public void addNull() {
    makeRoom(0);
    if (nulls == null) {
      nulls = new boolean[codes.length];
    }
    nulls[rows] = true;
    addEntry(offsets[entries], 0);
  }

  /** Adds the text, unless it is not valid UTF-16. */
  public boolean add(char[] text, int from, int to) {
    makeRoom(to - from);
    byte[] bytes = data;
    int start = offsets[entries];
    int all = 0;
    int hash = 0;
    for (int i = 0; i < to - from; i++) {
      char character = text[from + i];
      bytes[start + i] = (byte) character;
      all |= character;
      hash = hash * 31 + character;
    }
    if (all < 0x80) {
      addEntry(start + to - from, hash);
      return true;
    }
    String value = new String(text, from, to - from);
    byte[] encoded = value.getBytes(UTF_8);
    makeRoom(encoded.length);
    System.arraycopy(encoded, 0, data, start, encoded.length);
    addEntry(start + encoded.length, hash);
    return all < Character.MIN_SURROGATE || value.equals(new String(encoded, UTF_8));
  }

  /** Makes a row of the bytes that lie between the last entry and {@code end}. */
  private void addEntry(int end, int hash) {
    if (repeats && slots == null && rows >= ROWS_BEFORE_CODING) {
      slots = new short[SLOTS];
    }
    if (slots != null) {
      int start = offsets[entries];
      int slot = ((hash * 0x9E3779B9) >>> 16) % SLOTS;
      for (; slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        int entry = slots[slot] - 1;
        if (holds(entry, start, end)) {
          codes[rows++] = entry;
          return;
        }
      }
      slots[slot] = (short) (entries + 1);
      if (entries >= MAX_ENTRIES) {
        repeats = false;
        slots = null;
      }
    }
    codes[rows++] = entries;
    offsets[++entries] = end;
  }

  /** Values that repeat are mostly short, and for those this beats Arrays.equals. */
  private boolean holds(int entry, int from, int to) {
    int shift = offsets[entry] - from;
    if (offsets[entry + 1] != to + shift) {
      return false;
    }
    int difference = 0;
    for (int i = from; i < to; i++) {
      difference |= data[i] ^ data[i + shift];
    }
    return difference == 0;
  }

  private void makeRoom(int bytes) {
    if (rows == codes.length) {
      codes = Arrays.copyOf(codes, rows * 2);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, rows * 2);
    }
    if (entries + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, entries * 2 + 1);
    }
    if (offsets[entries] + bytes > data.length) {
      data = Arrays.copyOf(data, Math.max(offsets[entries] + bytes, data.length * 2));
    }
  }

  /** The values added since the last call. */
  public Vector take() {
    boolean plain = entries == rows;
    BytesVector values =
        new BytesVector(
            Type.STRING,
            entries,
            Arrays.copyOf(data, offsets[entries]),
            Arrays.copyOf(offsets, entries + 1),
            plain ? nulls : null);
    Vector taken =
        plain ? values : new DictionaryVector(rows, Arrays.copyOf(codes, rows), values, nulls);
    if (slots != null) {
      Arrays.fill(slots, (short) 0);
    }
    entries = 0;
    rows = 0;
    nulls = null;
    return taken;
  }

  public int size() {
    return rows;
  }
}
