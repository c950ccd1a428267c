package dev.millrace.runtime.publish;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.spi.TableCatalog;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.Warehouse;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a catalog's entries for the warehouse's datasets. A file in the warehouse lists what was
 * registered, so that a run with nothing to do need not start an engine to ask.
 *
 * @param identity changes with the settings that say which catalog this is
 */
public record Registrar(
    String name, String identity, Supplier<TableCatalog> catalog, Warehouse warehouse) {
  private static final String REGISTERED = "_state/catalog.json";

  /** What the catalog was told of a dataset. */
  private record Registration(URI table, String description, String identity) {}

  /** {@code sales/orders} is {@code sales.orders}, in the letters that a Hive metastore allows. */
  static List<String> sqlName(DatasetName dataset) {
    String[] parts = dataset.alias().toLowerCase(Locale.ROOT).split("/", 2);
    return (parts.length == 1 ? Stream.of("default", parts[0]) : Stream.of(parts))
        .map(part -> part.replaceAll("[^a-z0-9_]", "_"))
        .toList();
  }

  /**
   * Registers what is new, and takes out what has gone. Returns the failures by dataset.
   *
   * @param verified datasets whose entries are looked up even if they were registered before
   */
  Map<DatasetName, RuntimeException> update(
      Predicate<DatasetName> verified, Function<DatasetName, Optional<String>> descriptions) {
    Map<DatasetName, Registration> before = read();
    Map<DatasetName, Registration> after = new HashMap<>(before);
    Map<DatasetName, RuntimeException> failures = new LinkedHashMap<>();
    List<DatasetName> datasets = warehouse.list();
    Set<DatasetName> logs =
        datasets.stream().map(StoreSpec::changeLogOf).collect(Collectors.toSet());
    List<DatasetName> gone =
        before.keySet().stream().filter(dataset -> !datasets.contains(dataset)).toList();
    for (DatasetName dataset :
        Stream.concat(gone.stream(), datasets.stream().filter(each -> !logs.contains(each)))
            .toList()) {
      Registration known = before.get(dataset);
      Registration wanted =
          new Registration(
              warehouse.store().uri(dataset),
              descriptions.apply(dataset).orElse(known == null ? "" : known.description()),
              identity);
      try {
        if (gone.contains(dataset)) {
          remove(dataset, requireNonNull(known));
          after.remove(dataset);
        } else if (!wanted.equals(known) || verified.test(dataset)) {
          register(dataset, wanted, known);
          after.put(dataset, wanted);
        }
      } catch (RuntimeException e) {
        failures.put(dataset, e);
        after.computeIfPresent(
            dataset, (unused, kept) -> new Registration(kept.table(), kept.description(), ""));
      }
    }
    if (!after.equals(before)) {
      write(after);
    }
    return failures;
  }

  private void register(DatasetName dataset, Registration wanted, @Nullable Registration known) {
    List<String> table = qualified(dataset);
    Optional<TableCatalog.Entry> entry = catalog.get().find(table);
    if (entry.isPresent() && !isAt(entry.get(), wanted.table())) {
      throw new MillraceException(
          "%s is another table%s. Drop it from the catalog, or give the dataset another alias."
              .formatted(
                  String.join(".", table),
                  entry.map(TableCatalog.Entry::folder).map(place -> ", at " + place).orElse("")));
    }
    // Spark would put a changed comment into the table's log alone, and not into the metastore.
    boolean isStale =
        entry.isPresent() && known != null && !known.description().equals(wanted.description());
    if (isStale) {
      catalog.get().remove(table);
    }
    if (entry.isEmpty() || isStale) {
      catalog.get().register(table, wanted.table(), wanted.description());
    }
  }

  /** A copy of a warehouse leaves the entries of the original alone. */
  private void remove(DatasetName dataset, Registration known) {
    URI own = warehouse.store().uri(dataset);
    if (isAt(new TableCatalog.Entry(known.table(), true), own)
        && catalog.get().find(qualified(dataset)).filter(entry -> isAt(entry, own)).isPresent()) {
      catalog.get().remove(qualified(dataset));
    }
  }

  private List<String> qualified(DatasetName dataset) {
    return Stream.concat(Stream.of(name), sqlName(dataset).stream()).toList();
  }

  private static boolean isAt(TableCatalog.Entry entry, URI table) {
    URI found = entry.deltaTable();
    return found != null
        && Objects.equals(found.getScheme(), table.getScheme())
        && Objects.equals(found.getAuthority(), table.getAuthority())
        && found.getPath().replaceFirst("/$", "").equals(table.getPath().replaceFirst("/$", ""));
  }

  /** A damaged file only costs the look-ups that it would have spared. */
  private Map<DatasetName, Registration> read() {
    Map<DatasetName, Registration> known = new HashMap<>();
    try {
      for (StoredJson file : warehouse.store().readJson(REGISTERED).stream().toList()) {
        for (StoredJson entry : file.objects("datasets")) {
          known.put(
              new DatasetName(entry.text("alias")),
              new Registration(
                  URI.create(entry.text("table")),
                  entry.text("description"),
                  entry.text("catalog")));
        }
      }
      return known;
    } catch (IOException e) {
      return Map.of();
    }
  }

  private void write(Map<DatasetName, Registration> known) {
    warehouse
        .store()
        .write(
            REGISTERED,
            StoredJson.toBytes(
                Map.of(
                    "datasets",
                    known.entrySet().stream()
                        .map(
                            each ->
                                Map.of(
                                    "alias",
                                    each.getKey().alias(),
                                    "table",
                                    each.getValue().table().toString(),
                                    "description",
                                    each.getValue().description(),
                                    "catalog",
                                    each.getValue().identity()))
                        .toList())));
  }
}
