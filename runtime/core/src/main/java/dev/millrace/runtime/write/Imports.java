package dev.millrace.runtime.write;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Warehouse;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Stores rows that no transform made. The commit carries no build record, so transforms see it as
 * someone else's.
 */
public final class Imports {
  private Imports() {}

  public static OutputResult store(
      Warehouse warehouse,
      DatasetName dataset,
      Source rows,
      WriteMode mode,
      Supplier<Engine<?>> engine,
      Runnable checkLock) {
    Columns.requireStorable(StoreSpec.of(dataset, mode), rows.schema());
    DatasetState state = warehouse.state(dataset);
    boolean appends = mode == WriteMode.APPEND && state.table() != null;
    TableVersion table =
        state.inherited()
            ? (appends ? warehouse.fork(state, engine.get()).table() : null)
            : state.table();
    Schema schema =
        Columns.extend(
            dataset, appends ? requireNonNull(table).schema() : Schema.of(), rows.schema());
    Plan conformed =
        Frames.conform(
                Frame.of(dataset.alias(), new Plan.Scan(rows), plan -> engine.get().rows(plan)),
                schema)
            .plan();
    StagedWrite staged =
        warehouse
            .store()
            .writer(dataset, engine)
            .stage(
                conformed,
                table == null ? Materializer.NO_TABLE : table.version(),
                appends ? requireNonNull(table).partitionBy() : List.of(),
                !appends);
    checkLock.run();
    long version = staged.commit(appends || table == null ? List.of() : table.files(), Map.of());
    return new OutputResult(
        dataset, version, staged.files().stream().mapToLong(DataFile::rows).sum(), schema);
  }
}
