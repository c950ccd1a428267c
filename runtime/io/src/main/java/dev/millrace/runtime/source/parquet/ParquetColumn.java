package dev.millrace.runtime.source.parquet;

import dev.millrace.api.frame.Type;
import dev.millrace.runtime.parquet.FileColumns;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnDecisions;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type that Parquet files give one column.
 *
 * @param isEmpty whether no file so far has a value for it, so that any type may still come
 * @param absentIn the files that have it in another type, but with no value
 * @param problem why it cannot be read, which matters only to a scan that wants it
 */
record ParquetColumn(
    Type type, boolean isEmpty, Set<FileColumns> absentIn, @Nullable String problem) {

  /** From the files that have the column. */
  static ParquetColumn of(
      String name,
      List<FileColumns> files,
      @Nullable Type declared,
      @Nullable Column earlier,
      ColumnDecisions decisions) {
    Type before = earlier == null ? null : earlier.type();
    boolean wasEmpty = earlier == null || decisions.evidenceFor(earlier).isEmpty();
    FileColumns firstWithValue =
        wasEmpty
            ? files.stream().filter(file -> !file.isEmpty(name)).findFirst().orElse(null)
            : null;
    Type type = declared;
    if (type == null) {
      // Where the types agree, a column with no value counts as any other.
      type = before != null ? before : files.get(0).type(name);
      if (firstWithValue != null && WiderType.of(type, firstWithValue.type(name)) == null) {
        type = firstWithValue.type(name);
      }
    }
    Set<FileColumns> absentIn = new HashSet<>();
    String problem = null;
    for (FileColumns file : files) {
      Type wider = WiderType.of(type, file.type(name));
      Optional<String> unreadable = file.problem(name);
      if (unreadable.isPresent()) {
        problem = problem == null ? file.location() + ": " + unreadable.get() : problem;
      } else if (wider != null && (declared == null || wider.equals(declared))) {
        type = wider;
      } else if (file.isEmpty(name)) {
        absentIn.add(file);
      } else if (problem == null) {
        problem =
            file.location()
                + " has the column '"
                + name
                + "' as "
                + file.type(name)
                + ", which does not fit "
                + type
                + ", its type in "
                + (declared == null ? "other files" : "the option 'schema'");
      }
    }
    return new ParquetColumn(type, wasEmpty && firstWithValue == null, absentIn, problem);
  }
}
