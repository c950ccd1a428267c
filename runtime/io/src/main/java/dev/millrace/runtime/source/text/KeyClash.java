package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Sign;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A JSON key that shares an object with another that differs from it only in letter case.
 *
 * @param path the names of the fields above it, in small letters
 */
public record KeyClash(List<String> path, String key) {
  /** How {@link ColumnDecisions#renamedKeys} knows the key. */
  public List<String> id() {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  /** Gives the key a name of its own, unless it is the spelling that came first. */
  void rename(Evidence columns, Map<List<String>, String> renamedKeys) {
    Evidence object = columns;
    for (String name : path) {
      object = object.field(name);
      while (object.has(Sign.ARRAY)) {
        object = object.element();
      }
    }
    if (!object.field(key).name().equals(key) && !renamedKeys.containsKey(id())) {
      int number = 2;
      while (object.hasField(key + "_" + number)) {
        number++;
      }
      renamedKeys.put(id(), object.field(key + "_" + number).name());
    }
  }
}
