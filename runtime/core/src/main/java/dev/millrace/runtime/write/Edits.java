package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.plan.StoredColumns;
import dev.millrace.runtime.store.Committer;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Changes that a user makes to datasets by hand. Each is one commit, under the writer's lock. */
public record Edits(Warehouse warehouse, FrameEngine engine, Committer committer) {

  /** Stores rows that no transform made. No build record answers for them. */
  public OutputResult store(DatasetName name, Source rows, boolean appends) {
    StoredColumns.require(StoreSpec.of(name, WriteMode.APPEND), rows.schema());
    try (Destinations datasets = open(List.of(warehouse.state(name)))) {
      DatasetWriter dataset = datasets.get(name);
      if (!appends) {
        dataset.clear();
      }
      datasets.forkIfKept();
      DatasetWriter.Write write =
          dataset.stage(
              Revision.adding(dataset.fit(engine.frame(name.alias(), new Plan.Scan(rows)))));
      datasets.commit(
          Map.of(dataset, write),
          (unused, change) ->
              Optional.of(
                  dataset
                      .own()
                      .unrecorded(
                          change == null ? new Manifest.Keep() : new Manifest.Change(change))),
          null,
          true);
      return datasets.results().get(0);
    }
  }

  /**
   * Deletes the rows that match from the first of a build's datasets and from its change log, and
   * returns how many it had.
   */
  public long delete(List<DatasetState> family, Expr condition) {
    DatasetName name = family.get(0).name();
    try (Destinations datasets = open(family)) {
      Frame stored = datasets.get(name).rows().orElseThrow();
      if (!Frames.fits(condition, stored)) {
        throw new SchemaException(
            "Cannot delete from '%s': %s".formatted(name, Frames.misfit(condition, stored)));
      }
      long matching = stored.filter(condition).count();

      datasets.forkIfKept();
      Map<DatasetWriter, DatasetWriter.Write> writes = new LinkedHashMap<>();
      for (DatasetWriter dataset : datasets.all()) {
        dataset
            .rows()
            .filter(
                rows ->
                    dataset.name().equals(name)
                        || (dataset.name().equals(StoreSpec.changeLogOf(name))
                            && Frames.fits(condition, rows)))
            .map(
                rows ->
                    dataset.stage(
                        new Revision(
                            Frames.empty(rows), List.of(new Eviction.Where(condition)), null),
                        List.of(),
                        TableChange.Operation.DELETE))
            .filter(write -> write.change() != null)
            .ifPresent(write -> writes.put(dataset, write));
      }
      if (!writes.isEmpty()) {
        datasets.commit(
            writes,
            (dataset, change) ->
                Optional.of(
                    dataset
                        .own()
                        .amended(change, build -> build.with(build.provenance().afterErasure()))),
            null,
            true);
      }
      return matching;
    }
  }

  private Destinations open(List<DatasetState> found) {
    return new Destinations(
        found, warehouse, engine, (manifest, last) -> committer.commit(manifest));
  }
}
