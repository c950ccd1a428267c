package dev.millrace.runtime;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.WriteMode;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.store.BuildRecord;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Upkeep;
import dev.millrace.runtime.table.TableVersion;
import dev.millrace.runtime.write.Imports;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The datasets of a workspace. */
record StoredDatasets(Workspace workspace) implements Datasets {
  @Override
  public List<DatasetName> list() {
    return workspace.warehouse.list();
  }

  @Override
  public Optional<TableVersion> find(DatasetName dataset) {
    return workspace.warehouse.latest(dataset);
  }

  @Override
  public boolean isInherited(DatasetName dataset) {
    return workspace.warehouse.state(dataset).inherited();
  }

  @Override
  public Optional<String> builtBy(DatasetName dataset, TableVersion version) {
    return workspace
        .warehouse
        .record(dataset, BuildRecord.nameIn(version))
        .map(record -> record.build().transform());
  }

  @Override
  public OutputResult store(Source rows, DatasetName dataset, WriteMode mode) {
    if (mode != WriteMode.OVERWRITE && mode != WriteMode.APPEND) {
      throw new MillraceException("Rows are stored in mode OVERWRITE or APPEND, not " + mode + ".");
    }
    dataset
        .problem()
        .ifPresent(
            problem -> {
              throw new MillraceException(problem);
            });
    workspace
        .warehouse
        .store()
        .obstacle(dataset)
        .ifPresent(
            obstacle -> {
              throw new MillraceException("Cannot store '" + dataset + "': " + obstacle + ".");
            });
    return workspace.exclusively(
        checkLock ->
            Imports.store(
                workspace.warehouse,
                dataset,
                rows,
                mode,
                workspace::materializingEngine,
                checkLock));
  }

  @Override
  public long optimize(DatasetName dataset) {
    return withOwn(
        dataset,
        state -> {
          upkeep().optimize(state, workspace.materializingEngine());
          return workspace.warehouse.state(dataset).version();
        });
  }

  @Override
  public long vacuum(DatasetName dataset) {
    return withOwn(dataset, state -> upkeep().vacuum(state, workspace.materializingEngine()));
  }

  @Override
  public long restore(DatasetName dataset, long version) {
    return withOwn(
        dataset,
        state -> {
          TableVersion table = requireNonNull(state.table());
          TableVersion earlier =
              (version < 0 || version > table.version()
                      ? Optional.<TableVersion>empty()
                      : table.at(version))
                  .orElseThrow(
                      () ->
                          new MillraceException(
                              "Dataset '"
                                  + dataset
                                  + "' has no version "
                                  + version
                                  + " to restore. Its latest is "
                                  + table.version()
                                  + "; 'dataset transactions' lists them."));
          if (!earlier.files().stream().allMatch(table::isReadable)) {
            throw new MillraceException(
                "Cannot restore version "
                    + version
                    + " of '"
                    + dataset
                    + "': its files have been vacuumed.");
          }
          return workspace.warehouse.restore(
              dataset, table, earlier, workspace::materializingEngine);
        });
  }

  @Override
  public List<String> branches() {
    return workspace.branches.names();
  }

  @Override
  public void deleteBranch(String branch) {
    workspace.branches.delete(branch, workspace::lock);
  }

  private Upkeep upkeep() {
    if (workspace.settings.inMemory) {
      throw new MillraceException("Datasets in memory have no files to compact or vacuum.");
    }
    return new Upkeep(workspace.files, workspace.branches);
  }

  /** Works, as the only writer, on a table that is the warehouse's or the branch's own. */
  private long withOwn(DatasetName dataset, Function<DatasetState, Long> work) {
    if (find(dataset).isEmpty()) {
      throw new MillraceException(
          "There is no dataset '"
              + dataset
              + "'"
              + Names.hint(dataset.alias(), list().stream().map(DatasetName::alias).toList())
              + ".");
    }
    return workspace.exclusively(
        checkLock -> {
          DatasetState state = workspace.warehouse.state(dataset);
          if (state.inherited()) {
            throw new MillraceException(
                "Branch '"
                    + workspace.settings.branch
                    + "' has not built '"
                    + dataset
                    + "', and a branch never changes the main warehouse.");
          }
          checkLock.run();
          return work.apply(state);
        });
  }
}
