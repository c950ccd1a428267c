package dev.millrace.runtime.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.millrace.runtime.source.column.Column;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the column or field that an object's key stands for. Used by one thread. */
final class JsonKeys {
  static final int UNKNOWN = -1;
  static final int END = -2;

  private final Map<String, Integer> positions = Column.byName();
  private final Map<String, Integer> asWritten = new HashMap<>();

  /** The keys of the object before, which the next one most likely has in the same order. */
  private final @Nullable SerializedString[] lastKeys;

  private final int[] lastPositions;

  /** For the fields of the object at {@code path}. */
  JsonKeys(List<String> names, List<String> path, Map<List<String>, String> renamedKeys) {
    for (int position = 0; position < names.size(); position++) {
      positions.put(names.get(position), position);
    }
    renamedKeys.forEach(
        (id, name) -> {
          if (id.subList(0, id.size() - 1).equals(path)) {
            asWritten.put(id.get(id.size() - 1), positions.getOrDefault(name, UNKNOWN));
          }
        });
    lastKeys = new SerializedString[names.size() + 1];
    lastPositions = new int[names.size() + 1];
  }

  /**
   * Reads the key that follows {@code before} different known keys of an object, and gives its
   * position, {@link #UNKNOWN} or {@link #END}. Jackson need not look up a key that is expected.
   */
  int next(JsonParser parser, int before) throws IOException {
    SerializedString expected = lastKeys[before];
    if (expected == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(expected)) {
      return lastPositions[before];
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? lookUp(parser.currentName(), before) : END;
  }

  private int lookUp(String key, int before) {
    Integer position = asWritten.computeIfAbsent(key, positions::get);
    lastKeys[before] = new SerializedString(key);
    lastPositions[before] = position == null ? UNKNOWN : position;
    return lastPositions[before];
  }

  /** The path of a field, as a {@link KeyClash} has it. */
  static List<String> below(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name.toLowerCase(Locale.ROOT))).toList();
  }
}
