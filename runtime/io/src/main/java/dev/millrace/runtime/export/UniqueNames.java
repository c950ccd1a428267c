package dev.millrace.runtime.export;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import java.util.Set;
import java.util.TreeSet;

/** A join can leave two columns with one name, of which a reader by name would lose one. */
final class UniqueNames {
  private UniqueNames() {}

  static void require(Schema schema, Format format) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : schema.names()) {
      if (!seen.add(name)) {
        throw new MillraceException(
            "Cannot write "
                + format
                + " with two columns named '"
                + name
                + "'. Rename or drop one.");
      }
    }
  }
}
