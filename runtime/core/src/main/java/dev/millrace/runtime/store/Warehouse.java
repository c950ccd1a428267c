package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.table.TableVersion;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Datasets as one run sees them: its own store and, for a branch or a preview, the warehouse
 * underneath, which is only read. A manifest that is still to be applied is seen as not there yet,
 * so the datasets of one build always go together.
 */
public final class Warehouse {
  private final DatasetStore store;
  private final @Nullable Warehouse under;
  private final Set<DatasetName> hidden;

  private Warehouse(DatasetStore store, @Nullable Warehouse under, Set<DatasetName> hidden) {
    this.store = store;
    this.under = under;
    this.hidden = hidden;
  }

  public static Warehouse of(DatasetStore store) {
    return new Warehouse(store, null, Set.of());
  }

  /** A branch whose own tables are in {@code branch}. */
  public Warehouse branchedInto(DatasetStore branch) {
    return new Warehouse(branch, this, Set.of());
  }

  /** A view in which {@code written} start out absent and are kept in memory. */
  public Warehouse previewing(Set<DatasetName> written) {
    return new Warehouse(new MemoryStore(), this, Set.copyOf(written));
  }

  /** Where writes go. */
  public DatasetStore store() {
    return store;
  }

  /** The warehouse that a branch or a preview goes on from. */
  public Optional<Warehouse> under() {
    return Optional.ofNullable(under);
  }

  public List<DatasetName> list() {
    Stream<DatasetName> inherited = under == null ? Stream.empty() : under.list().stream();
    return Stream.concat(store.list().stream(), inherited)
        .distinct()
        .sorted(Comparator.comparing(DatasetName::alias))
        .toList();
  }

  /** The latest version, whether or not its build finished. */
  public Optional<TableVersion> latest(DatasetName dataset) {
    return store.latest(dataset).or(() -> under().flatMap(main -> main.latest(dataset)));
  }

  /** The latest version of the store's own table. */
  long versionOf(DatasetName dataset) {
    return store.latest(dataset).map(TableVersion::version).orElse(Materializer.NO_TABLE);
  }

  /** A table keeps answering to its id on a branch that has its own copy. */
  public Optional<DatasetName> findById(String id) {
    return store.list().stream()
        .filter(dataset -> store.latest(dataset).filter(table -> table.id().equals(id)).isPresent())
        .findFirst()
        .or(() -> under().flatMap(main -> main.findById(id)));
  }

  /** The datasets that a manifest is still to be applied to. */
  public Set<DatasetName> pending() {
    return pendingParts().map(Manifest.Part::dataset).collect(Collectors.toSet());
  }

  private Stream<Manifest.Part> pendingParts() {
    return new PendingManifests(store)
        .read().values().stream().flatMap(each -> each.parts().stream());
  }

  public DatasetState state(DatasetName dataset) {
    DatasetState own = ownState(dataset);
    if (own.table() != null
        || own.finished() != null
        || under == null
        || hidden.contains(dataset)) {
      return own;
    }
    DatasetState main = under.state(dataset);
    return main.exists() || main.finished() != null
        ? new DatasetState(dataset, main.readable().orElse(null), main.finished(), null, true)
        : own;
  }

  private DatasetState ownState(DatasetName dataset) {
    Manifest.Part pending =
        pendingParts().filter(part -> part.dataset().equals(dataset)).findFirst().orElse(null);
    if (pending == null) {
      TableVersion table = store.latest(dataset).orElse(null);
      return stateOf(dataset, table, new Records(store, dataset).of(table).orElse(null));
    }
    if (pending.action() instanceof Manifest.Move || pending.action() instanceof Manifest.Drop) {
      return DatasetState.absent(dataset);
    }
    return stateOf(
        dataset,
        store
            .latest(dataset)
            .filter(table -> pending.version() >= 0)
            .flatMap(table -> table.at(pending.version()))
            .orElse(null),
        pending.before());
  }

  private DatasetState stateOf(
      DatasetName dataset, @Nullable TableVersion table, @Nullable BuildRecord latest) {
    if (table == null || latest == null || !latest.build().stage().isOpen()) {
      return new DatasetState(dataset, table, latest, null, false);
    }
    BuildRecord finished =
        new Records(store, dataset).atOrBefore(table.id(), latest.base()).orElse(null);
    return new DatasetState(dataset, table, finished, latest, false);
  }

  /** The record of the last build at or before this version. */
  public Optional<BuildRecord> record(DatasetName dataset, TableVersion version) {
    return new Records(store, dataset)
        .of(version)
        .or(() -> under().flatMap(main -> main.record(dataset, version)));
  }

  /** The state that is kept under a name, as {@link NamedStates#nameOf} gives it. */
  public Optional<Map<String, String>> namedState(String name) {
    return new NamedStates(store)
        .read(name)
        .or(() -> under().flatMap(main -> main.namedState(name)));
  }

  /** The names that have a state. */
  public Set<String> namedStates() {
    Set<String> names = new TreeSet<>(new NamedStates(store).names());
    under().ifPresent(main -> names.addAll(main.namedStates()));
    return names;
  }
}
