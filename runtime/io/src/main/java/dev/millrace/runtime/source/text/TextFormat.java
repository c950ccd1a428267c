package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.column.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A way to find out how one file holds its rows. */
@FunctionalInterface
public interface TextFormat {
  /**
   * A file's layout, and what its first rows showed.
   *
   * @param clashes JSON keys of one object that differ only in letter case
   */
  record Examined(TextLayout layout, Sample sample, Set<KeyClash> clashes) {
    public Examined(TextLayout layout, Sample sample) {
      this(layout, sample, Set.of());
    }
  }

  /** Examines about so many characters. A file with nothing but white space gives none. */
  Optional<Examined> examine(long characters, Map<List<String>, String> renamedKeys);
}
