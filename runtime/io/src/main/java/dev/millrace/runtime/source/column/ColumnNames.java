package dev.millrace.runtime.source.column;

import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.value.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source's columns in the order in which they were met, with what was decided for them earlier.
 */
public final class ColumnNames {
  private final String alias;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Optional<Column>> earlier = Column.byName();

  public ColumnNames(String alias, List<Column> decided) {
    this.alias = alias;
    for (Column column : decided) {
      names.add(column.name());
      earlier.put(column.name(), Optional.of(column));
    }
  }

  public void addAll(Collection<String> more) {
    more.stream()
        .filter(name -> earlier.putIfAbsent(name, Optional.empty()) == null)
        .forEachOrdered(names::add);
    if (names.size() > Limits.COLUMNS) {
      throw new SourceException(
          alias, "it has more than the limit of " + Limits.COLUMNS + " columns.");
    }
  }

  /** Adds a file's columns. One that shares none with the others is a stray, or has no header. */
  public void addFile(String file, List<String> own) {
    if (!names.isEmpty() && !own.isEmpty() && own.stream().noneMatch(earlier::containsKey)) {
      throw new SourceException(
          alias,
          file
              + " has none of the other files' columns, such as '"
              + names.get(0)
              + "'; its first is "
              + SourceException.quote(own.get(0))
              + ". Fix its header, or leave it out with a glob.");
    }
    addAll(own);
  }

  /** Refuses a declared column that no file has. */
  public void requireDeclared(SourceOptions options) {
    for (String name : options.schema().names()) {
      if (!earlier.containsKey(name)) {
        throw new SourceException(
            alias,
            "the option 'schema' names a column '"
                + name
                + "' that it does not have"
                + Names.hint(name, names)
                + ".");
      }
    }
  }

  public List<String> names() {
    return names;
  }

  public @Nullable Column earlier(String name) {
    return earlier.getOrDefault(name, Optional.empty()).orElse(null);
  }
}
