package dev.millrace.runtime;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Families;
import dev.millrace.runtime.store.Fork;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Restore;
import dev.millrace.runtime.store.Upkeep;
import dev.millrace.runtime.store.Warehouse;
import dev.millrace.runtime.table.TableVersion;
import dev.millrace.runtime.write.Edits;
import dev.millrace.runtime.write.FrameEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The datasets of a workspace. */
record StoredDatasets(Workspace workspace) implements Datasets {
  @Override
  public List<DatasetName> list() {
    return warehouse().list();
  }

  @Override
  public Optional<TableVersion> find(DatasetName dataset) {
    return warehouse().latest(dataset);
  }

  @Override
  public boolean isInherited(DatasetName dataset) {
    return warehouse().state(dataset).inherited();
  }

  @Override
  public Optional<String> builtBy(DatasetName dataset, TableVersion version) {
    return warehouse().record(dataset, version).map(record -> record.build().transform());
  }

  @Override
  public OutputResult store(Source rows, DatasetName dataset, WriteMode mode) {
    if (mode != WriteMode.OVERWRITE && mode != WriteMode.APPEND) {
      throw new MillraceException("Rows are stored in mode OVERWRITE or APPEND, not " + mode + ".");
    }
    requireFree(dataset);
    return workspace.exclusively(
        checkLock -> {
          DatasetState state = warehouse().state(dataset);
          BuildRecord record = state.latestRecord();
          if (mode == WriteMode.OVERWRITE
              && record != null
              && record.build().accumulates()
              && state.hasRows()) {
            throw new MillraceException(
                "'%s' holds the rows that %s has accumulated, which may not be had again. Append to it, or give --replace to overwrite them."
                    .formatted(dataset, record.build().transform()));
          }
          return edits(checkLock).store(dataset, rows, mode == WriteMode.APPEND);
        });
  }

  @Override
  public OutputResult replace(Source rows, DatasetName dataset) {
    requireFree(dataset);
    return workspace.exclusively(checkLock -> edits(checkLock).store(dataset, rows, false));
  }

  @Override
  public long delete(DatasetName dataset, Expr predicate) {
    return withExisting(
        dataset,
        (state, checkLock) -> {
          Build build = state.build();
          BuildRecord record = state.finished();
          if (build != null
              && record != null
              && (!build.accumulates()
                  || (build.recipe().semanticVersion() == null
                      && record.role().mode() == WriteMode.OVERWRITE
                      && !record.role().appended()))) {
            throw new MillraceException(
                "Each build of %s makes '%s' again from %s, so deleted rows would come back. Take them out there."
                    .formatted(
                        build.transform(),
                        dataset,
                        build.inputs().isEmpty()
                            ? "what it fetches"
                            : String.join(", ", build.inputs().keySet())));
          }
          List<DatasetState> family = new Families(warehouse()).of(state);
          family.stream()
              .filter(each -> each.open() != null)
              .findFirst()
              .ifPresent(
                  open -> {
                    throw new MillraceException(
                        "The last build of '"
                            + open.name()
                            + "' did not finish. Run its transform first.");
                  });
          return edits(checkLock).delete(family, predicate);
        });
  }

  @Override
  public void rename(DatasetName dataset, DatasetName to) {
    rearrange(
        dataset,
        "renamed",
        moving -> {
          DatasetName target = moving.equals(dataset) ? to : StoreSpec.changeLogOf(to);
          requireFree(target);
          if (find(target).isPresent() || !warehouse().store().names(target.alias()).isEmpty()) {
            throw new MillraceException(
                "There is already a dataset '" + target + "'. Drop it first.");
          }
          return new Manifest.Move(target);
        });
  }

  @Override
  public void drop(DatasetName dataset) {
    rearrange(dataset, "dropped", unused -> new Manifest.Drop());
  }

  /** Moves or deletes a dataset's folder, and that of its change log. */
  private void rearrange(
      DatasetName dataset, String verb, Function<DatasetName, Manifest.Action> action) {
    withOwn(
        dataset,
        (state, checkLock) -> {
          List<Manifest.Part> parts = new ArrayList<>();
          for (DatasetState each : new Families(warehouse()).of(state)) {
            if (each.name().equals(dataset) || each.name().equals(StoreSpec.changeLogOf(dataset))) {
              requireNoClone(each.name(), verb);
              parts.add(each.unrecorded(action.apply(each.name())));
            }
          }
          return workspace.committer(checkLock).commit(new Manifest(parts));
        });
  }

  private void requireNoClone(DatasetName dataset, String verb) {
    for (String branch : workspace.settings.branch == null ? branches() : List.<String>of()) {
      Warehouse view = warehouse().branchedInto(workspace.branches.store(branch));
      if (view.store()
          .latest(dataset)
          .flatMap(table -> Fork.find(view, dataset, table))
          .isPresent()) {
        throw new MillraceException(
            "'%s' cannot be %s while the branch '%s' uses its files. Delete that branch first."
                .formatted(dataset, verb, branch));
      }
    }
  }

  @Override
  public long optimize(DatasetName dataset) {
    return withOwn(dataset, (state, checkLock) -> upkeep(checkLock).optimize(dataset));
  }

  @Override
  public long vacuum(DatasetName dataset) {
    return withOwn(dataset, (state, checkLock) -> upkeep(checkLock).vacuum(state));
  }

  @Override
  public long restore(DatasetName dataset, long version) {
    return withOwn(
        dataset,
        (state, checkLock) -> {
          Manifest manifest = new Restore(warehouse(), workspace::materializer).of(state, version);
          return requireNonNull(workspace.committer(checkLock).commit(manifest).get(dataset));
        });
  }

  @Override
  public List<String> branches() {
    return workspace.branches.names();
  }

  @Override
  public void deleteBranch(String branch) {
    workspace.branches.delete(
        branch,
        work ->
            workspace.locked(
                branch,
                checkLock -> {
                  work.run();
                  return branch;
                }));
  }

  private Warehouse warehouse() {
    return workspace.warehouse;
  }

  private Edits edits(Runnable checkLock) {
    return new Edits(
        warehouse(),
        FrameEngine.of(workspace::materializingEngine),
        workspace.committer(checkLock));
  }

  private Upkeep upkeep(Runnable checkLock) {
    List<DatasetStore> others =
        workspace.settings.branch == null
            ? branches().stream().map(workspace.branches::store).toList()
            : List.of();
    return new Upkeep(
        warehouse(), others, workspace.materializer(), workspace.committer(checkLock));
  }

  private void requireFree(DatasetName dataset) {
    dataset
        .problem()
        .or(
            () ->
                warehouse()
                    .store()
                    .obstacle(dataset)
                    .map(obstacle -> "Cannot store '" + dataset + "': " + obstacle + "."))
        .ifPresent(
            problem -> {
              throw new MillraceException(problem);
            });
  }

  /** Works, as the only writer, on a table that is the warehouse's or the branch's own. */
  private <T> T withOwn(DatasetName dataset, BiFunction<DatasetState, Runnable, T> work) {
    return withExisting(
        dataset,
        (state, checkLock) -> {
          if (state.inherited()) {
            throw new MillraceException(
                "Branch '%s' has not built '%s', and a branch never changes the main warehouse."
                    .formatted(workspace.settings.branch, dataset));
          }
          checkLock.run();
          return work.apply(state, checkLock);
        });
  }

  private <T> T withExisting(DatasetName dataset, BiFunction<DatasetState, Runnable, T> work) {
    workspace.recover();
    Supplier<MillraceException> missing =
        () ->
            new MillraceException(
                "There is no dataset '"
                    + dataset
                    + "'"
                    + Names.hint(dataset.alias(), list().stream().map(DatasetName::alias).toList())
                    + ".");
    if (find(dataset).isEmpty()) {
      throw missing.get();
    }
    return workspace.exclusively(
        checkLock ->
            work.apply(
                Optional.of(warehouse().state(dataset))
                    .filter(state -> state.table() != null)
                    .orElseThrow(missing),
                checkLock));
  }
}
