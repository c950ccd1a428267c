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
    int[] numbers =
        keys instanceof DictionaryVector coded && isWorthRemembering(coded)
            ? numbersOf(coded)
            : known.numbersOf(BytesVector.flatten(keys), learns);
    long[] words = new long[numbers.length];
    boolean[] nulls = keys.nulls();
    for (int row = 0; row < words.length; row++) {
      words[row] = nulls != null && nulls[row] ? NULL : numbers[row] < 0 ? UNKNOWN : numbers[row];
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

  private int[] numbersOf(DictionaryVector coded) {
    int[] codes = coded.codes();
    int[] numbers = new int[coded.size()];
    int[] fresh = null;
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = coded.isNull(row) ? 0 : numbersByCode[codes[row]];
      if (numbers[row] == UNSEEN) {
        fresh = fresh == null ? new int[numbers.length] : fresh;
        fresh[count++] = codes[row];
        numbersByCode[codes[row]] = -1;
      }
    }
    if (fresh == null) {
      return numbers;
    }
    int[] found =
        known.numbersOf(
            BytesVector.flatten(new DictionaryVector(count, fresh, coded.dictionary(), null)),
            learns);
    for (int i = 0; i < count; i++) {
      numbersByCode[fresh[i]] = found[i];
    }
    return numbersOf(coded);
  }
}
