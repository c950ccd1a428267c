package dev.millrace.api.spi;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The catalog in which an engine's other users find tables. A name is a list of parts, such as a
 * catalog, a schema and a table, of which the first ones may be left out.
 */
public interface TableCatalog {
  /** A table, or a view, which has no folder. */
  record Entry(@Nullable URI folder, boolean isDelta) {
    public @Nullable URI deltaTable() {
      return isDelta ? folder : null;
    }
  }

  Optional<Entry> find(List<String> name);

  /** The rows of a table of any format, or of a view. */
  Source read(String alias, List<String> name);

  /** Adds a Delta table, and its schema if need be. The name must be free. */
  void register(List<String> name, URI deltaTable, String description);

  /** Takes out what {@link #register} added, and leaves the table's files. */
  void remove(List<String> name);
}
