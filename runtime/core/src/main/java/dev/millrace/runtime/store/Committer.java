package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.CommitConflictException;
import dev.millrace.api.spi.CommitUnknownException;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.table.TableVersion;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Commits manifests and applies them. Applying can be repeated, so whatever a dead process has left
 * is finished by the next writer. The caller holds the writer's lock.
 */
public final class Committer {
  private final Warehouse warehouse;
  private final DatasetStore store;
  private final Supplier<Engine<?>> engine;
  private final Runnable checkLock;

  /** Where a part has left its table. */
  private record Applied(
      Manifest.Part part,
      @Nullable String table,
      long version,
      @Nullable FileDigest files,
      boolean alone) {}

  /** {@code checkLock} fails unless this process is still the warehouse's one writer. */
  public Committer(Warehouse warehouse, Supplier<Engine<?>> engine, Runnable checkLock) {
    this.warehouse = warehouse;
    this.store = warehouse.store();
    this.engine = engine;
    this.checkLock = checkLock;
  }

  /** Finishes what earlier writers have committed. */
  public void recover() {
    new PendingManifests(store).read().forEach(this::apply);
  }

  /**
   * Commits the manifest and applies it, and returns each dataset's version afterwards.
   *
   * @throws CommitUnknownException if it is committed and still to be applied. After any other
   *     failure the staged files may be part of some tables, and are left to a vacuum
   */
  public Map<DatasetName, Long> commit(Manifest manifest) {
    for (Manifest.Part part : manifest.parts()) {
      if (part.action() instanceof Manifest.Change change) {
        store.materializer(engine).check(store.uri(part.dataset()), change.change());
      }
      if (part.after() != null) {
        records(part).writeLists(part.after().build(), part.before());
      }
    }
    // With one change this is left to Delta, since a conflict then undoes nothing.
    if (changes(manifest).size() > 1) {
      changes(manifest).stream()
          .filter(part -> warehouse.versionOf(part.dataset()) != part.version())
          .findFirst()
          .ifPresent(
              part -> {
                throw conflict(part);
              });
    }
    checkLock.run();
    Map<DatasetName, Long> versions = apply(new PendingManifests(store).write(manifest), manifest);
    for (Manifest.Part part : changes(manifest)) {
      if (!versions.containsKey(part.dataset())) {
        throw conflict(part);
      }
    }
    return versions;
  }

  private Map<DatasetName, Long> apply(String path, Manifest manifest) {
    try {
      List<Applied> applied = new ArrayList<>();
      for (Manifest.Part part : changes(manifest)) {
        checkLock.run();
        Optional<Applied> landed = change(part);
        if (landed.isEmpty() && applied.isEmpty()) {
          store.delete(path);
          return Map.of();
        }
        landed.ifPresent(applied::add);
      }
      for (Manifest.Part part : manifest.parts()) {
        if (!(part.action() instanceof Manifest.Change)) {
          applied.add(rearrange(part));
        }
      }
      applied.forEach(each -> record(each, applied));
      if (manifest.claimedState() != null) {
        new NamedStates(store).delete(manifest.claimedState());
      }
      store.delete(path);
      return applied.stream()
          .collect(Collectors.toMap(each -> each.part().dataset(), Applied::version));
    } catch (RuntimeException e) {
      throw explain(path, manifest, e);
    }
  }

  /** A manifest that Delta refuses outright is withdrawn, so that it holds up no later writer. */
  private RuntimeException explain(String path, Manifest manifest, RuntimeException failure) {
    if (!(failure instanceof CommitUnknownException)
        && !changes(manifest).isEmpty()
        && changes(manifest).stream()
            .allMatch(part -> warehouse.versionOf(part.dataset()) == part.version())) {
      checkLock.run();
      store.delete(path);
      return failure;
    }
    return new CommitUnknownException(
        "The commit to %s is not applied in full yet: %s Nothing is lost, and the next run finishes it."
            .formatted(
                manifest.parts().stream()
                    .map(part -> "'" + part.dataset() + "'")
                    .collect(Collectors.joining(", ")),
                failure.getMessage()),
        failure);
  }

  /** None if another writer has changed the rows that the part was to replace. */
  private Optional<Applied> change(Manifest.Part part) {
    TableChange change = ((Manifest.Change) part.action()).change();
    Materializer tables = store.materializer(engine);
    URI uri = store.uri(part.dataset());
    try {
      long version = tables.commit(uri, change);
      String id = part.after() == null ? null : part.after().table();
      return Optional.of(
          new Applied(part, id == null ? latest(part).id() : id, version, null, true));
    } catch (CommitConflictException e) {
      TableVersion table = store.latest(part.dataset()).orElse(null);
      if (table == null || (part.after() != null && !isOf(part.after(), table))) {
        return Optional.empty();
      }
      Overtaken overtaken = new Overtaken(change, table);
      long ours = tables.lastCommit(uri);
      if (ours > part.version()) {
        return overtaken.isAt(ours)
            ? Optional.of(applied(part, ours, overtaken))
            : Optional.empty();
      }
      return overtaken.onTop().map(onTop -> applied(part, tables.commit(uri, onTop), overtaken));
    }
  }

  private static boolean isOf(BuildRecord record, TableVersion table) {
    return record.table() == null || record.table().equals(table.id());
  }

  private Applied applied(Manifest.Part part, long version, Overtaken overtaken) {
    TableVersion table = latest(part);
    FileDigest files = table.at(version).map(then -> FileDigest.of(then.files())).orElse(null);
    return new Applied(part, table.id(), version, files, overtaken.keptRowsUpTo(version - 1));
  }

  private Applied rearrange(Manifest.Part part) {
    DatasetName dataset = part.dataset();
    if (part.action() instanceof Manifest.Clone clone) {
      if (store.latest(dataset).isEmpty()) {
        Fork.create(warehouse, dataset, clone, store.materializer(engine));
      }
      TableVersion table = latest(part).at(0).orElseThrow();
      return new Applied(part, table.id(), 0, FileDigest.of(table.files()), true);
    }
    if (part.action() instanceof Manifest.Move move) {
      store.move(dataset, move.to());
    } else if (part.action() instanceof Manifest.Drop) {
      store.delete(dataset.alias());
    }
    return new Applied(
        part, part.after() == null ? null : part.after().table(), part.version(), null, true);
  }

  private void record(Applied applied, List<Applied> all) {
    Manifest.Part part = applied.part();
    BuildRecord planned = part.after();
    if (planned == null) {
      return;
    }
    List<BuildRecord.Sibling> siblings = new ArrayList<>(planned.siblings());
    for (Applied each : all) {
      String table = each.table();
      if (table != null) {
        DatasetName dataset = each.part().dataset();
        siblings.removeIf(known -> known.dataset().equals(dataset) || known.table().equals(table));
        siblings.add(new BuildRecord.Sibling(dataset, table, each.version()));
      }
    }
    Records records = records(part);
    if (part.version() == Materializer.NO_TABLE) {
      records.forgetEarlierTable();
    }
    records.write(
        new BuildRecord(
            planned.build(),
            planned.role(),
            applied.table(),
            applied.version(),
            Objects.requireNonNullElse(applied.files(), planned.files()),
            planned.intact() && applied.alone(),
            planned.base(),
            siblings));
    if (part.before() != null) {
      records.shrinkLists(part.before().build(), planned.build());
    }
  }

  private static List<Manifest.Part> changes(Manifest manifest) {
    return manifest.parts().stream()
        .filter(part -> part.action() instanceof Manifest.Change)
        .toList();
  }

  private TableVersion latest(Manifest.Part part) {
    return store.latest(part.dataset()).orElseThrow();
  }

  private Records records(Manifest.Part part) {
    return new Records(store, part.dataset());
  }

  private static MillraceException conflict(Manifest.Part part) {
    return new MillraceException(
        "Another writer changed '%s' while it was being built, so it was not written. Run again."
            .formatted(part.dataset()));
  }
}
