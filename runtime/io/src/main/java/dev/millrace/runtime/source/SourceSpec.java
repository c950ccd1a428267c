package dev.millrace.runtime.source;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A source as it is configured. Texts may hold {@code ${env:NAME}}, which is filled in only when
 * the source is opened, so a spec is safe to store and to hash.
 *
 * @param path a file, a folder, a glob, a Delta table, a JDBC URL, or {@code catalog:} and a
 *     table's name
 * @param options by the names that {@code millrace.yaml} uses; values are text, numbers, booleans,
 *     lists and maps
 */
public record SourceSpec(String path, Map<String, Object> options) {
  /** What the path of a catalog's table starts with. */
  public static final String CATALOG = "catalog:";

  public SourceSpec {
    options = Collections.unmodifiableMap(new TreeMap<>(options));
  }

  public static SourceSpec of(String path) {
    return new SourceSpec(path, Map.of());
  }

  /** A table or view of the engine's catalog, such as {@code sales.orders}. */
  public static SourceSpec inCatalog(String table) {
    return of(CATALOG + table);
  }

  public SourceSpec with(String option, Object value) {
    Map<String, Object> changed = new HashMap<>(options);
    changed.put(option, value);
    return new SourceSpec(path, changed);
  }

  /** This source at another path. Files that stand in for a database leave its options behind. */
  public SourceSpec at(String otherPath) {
    Map<String, Object> kept = new HashMap<>(options);
    if (!OptionRules.mayBeDatabase(otherPath)) {
      OptionRules.FOR_DATABASES.forEach(kept::remove);
      kept.remove("format", "jdbc");
    }
    return new SourceSpec(otherPath, kept);
  }

  /** The options that decide what the rows are. */
  public Map<String, Object> rowOptions() {
    Map<String, Object> kept = new TreeMap<>(options);
    kept.keySet().removeAll(OptionRules.WITHOUT_ROWS);
    return kept;
  }

  /** The alias of the dataset that takes the rows which cannot be read. */
  public Optional<String> quarantine() {
    return options.get("badRows") instanceof Map<?, ?> badRows
            && badRows.get("quarantine") instanceof String alias
        ? Optional.of(alias)
        : Optional.empty();
  }

  /** What is wrong with the options, found without reading anything. */
  public List<String> problems() {
    return OptionRules.problems(this);
  }
}
