package dev.millrace.engine.local.key;

import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Words for text: each distinct value's number. A dictionary's entries are looked up only once. */
final class TextCoder implements KeyCoder {
  private static final int UNSEEN = -2;

  private final Type type;
  private final TextSet known;
  private final boolean learns;
  private @Nullable BytesVector lastDictionary;
  private long rowsOfDictionary;
  private int[] numbersByCode = {};

  TextCoder(Type type) {
    this(type, new TextSet(), true);
  }

  private TextCoder(Type type, TextSet known, boolean learns) {
    this.type = type;
    this.known = known;
    this.learns = learns;
  }

  @Override
  public long[] encode(Vector keys) {
    long[] words = new long[keys.size()];
    boolean[] nulls = keys.nulls();
    if (keys instanceof DictionaryVector coded && isWorthRemembering(coded)) {
      int[] codes = coded.codes();
      int[] numbers = numbersByCode;
      for (int row = 0; row < words.length; row++) {
        if (nulls != null && nulls[row]) {
          words[row] = NULL;
        } else {
          int number = numbers[codes[row]];
          if (number == UNSEEN) {
            number = numberOf(coded.dictionary(), codes[row]);
            numbers[codes[row]] = number;
          }
          words[row] = number < 0 ? UNKNOWN : number;
        }
      }
      return words;
    }
    BytesVector text = BytesVector.flatten(keys);
    for (int row = 0; row < words.length; row++) {
      if (nulls != null && nulls[row]) {
        words[row] = NULL;
      } else {
        int number = numberOf(text, row);
        words[row] = number < 0 ? UNKNOWN : number;
      }
    }
    return words;
  }

  @Override
  public Vector decode(long[] words, boolean @Nullable [] nulls) {
    if (known.size() == 0) {
      return Vector.repeat(type, null, words.length);
    }
    int[] codes = new int[words.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = (int) words[row];
    }
    return new DictionaryVector(codes.length, codes, known.values(type), nulls);
  }

  @Override
  public KeyCoder reader() {
    return new TextCoder(type, known, false);
  }

  /** Starts remembering codes once the rows that use a dictionary outweigh its length. */
  private boolean isWorthRemembering(DictionaryVector coded) {
    BytesVector dictionary = coded.dictionary();
    if (!dictionary.equals(lastDictionary)) {
      lastDictionary = dictionary;
      rowsOfDictionary = 0;
      numbersByCode = new int[0];
    }
    rowsOfDictionary += coded.size();
    if (numbersByCode.length == 0 && 16 * rowsOfDictionary >= dictionary.size()) {
      numbersByCode = new int[dictionary.size()];
      Arrays.fill(numbersByCode, UNSEEN);
    }
    return numbersByCode.length > 0;
  }

  private int numberOf(BytesVector text, int row) {
    return known.numberOf(text.data(), text.offsets()[row], text.offsets()[row + 1], learns);
  }
}
