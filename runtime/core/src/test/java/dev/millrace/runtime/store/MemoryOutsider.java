package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Changes a table in memory as a Delta writer that knows nothing of Millrace would. */
public record MemoryOutsider(DatasetStore store, DatasetName dataset) {
  public void insert(List<Object> row) {
    commit(List.of(row), List.of());
  }

  /** Rewrites the files that hold such a row. */
  public void delete(Predicate<List<Object>> unwanted) {
    List<List<Object>> kept = new ArrayList<>();
    List<DataFile> removed = new ArrayList<>();
    for (DataFile file : table().files()) {
      List<List<Object>> rows = table().read("rows", List.of(file), null).read().toRows();
      if (rows.stream().anyMatch(unwanted)) {
        rows.stream().filter(unwanted.negate()).forEach(kept::add);
        removed.add(file);
      }
    }
    commit(kept, removed);
  }

  private void commit(List<List<Object>> rows, List<DataFile> remove) {
    MemoryTables all = (MemoryTables) store.materializer(() -> null);
    TableVersion table = table();
    List<DataFile> add =
        all.stage(
                new Plan.Scan(MemorySource.ofRows("rows", table.schema(), rows)),
                new WriteTarget(store.uri(dataset), table.version(), table.partitionBy(), false))
            .files();
    TableChange.Operation operation =
        remove.isEmpty() ? TableChange.Operation.APPEND : TableChange.Operation.DELETE;
    TableChange change = new TableChange(table.version(), operation, add, remove, null);
    all.tables()
        .replaceAll(
            (path, each) ->
                each.id().equals(table.id())
                    ? MemoryTable.after(each, change, false, Map.of(), all.contents())
                    : each);
  }

  private TableVersion table() {
    return store.latest(dataset).orElseThrow();
  }
}
