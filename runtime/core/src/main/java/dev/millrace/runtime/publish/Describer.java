package dev.millrace.runtime.publish;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import dev.millrace.runtime.store.Committer;
import dev.millrace.runtime.store.DatasetState;
import dev.millrace.runtime.store.Manifest;
import dev.millrace.runtime.store.Warehouse;
import dev.millrace.runtime.table.TableVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Puts declared descriptions into a dataset's Delta log, in a commit that changes no row. */
public record Describer(
    Warehouse warehouse, Supplier<Materializer> materializer, Committer committer) {
  /** Returns the dataset's new version, if it needed one. A column that it lacks is left out. */
  OptionalLong describe(DatasetName dataset, Descriptions declared) {
    DatasetState state = warehouse.state(dataset);
    TableVersion table = state.table();
    if (table == null || state.inherited() || state.open() != null) {
      return OptionalLong.empty();
    }
    Map<String, String> columns = new HashMap<>();
    declared
        .columns()
        .forEach(
            (name, text) ->
                table.schema().names().stream()
                    .filter(name::equalsIgnoreCase)
                    .forEach(column -> columns.put(column, text)));
    Descriptions wanted = table.descriptions().plus(new Descriptions(declared.table(), columns));
    String layout =
        wanted.equals(table.descriptions())
            ? null
            : materializer.get().layoutWith(warehouse.store().uri(dataset), wanted);
    if (layout == null) {
      return OptionalLong.empty();
    }
    TableChange change =
        new TableChange(
            table.version(), TableChange.Operation.REWRITE, List.of(), List.of(), layout);
    return OptionalLong.of(
        requireNonNull(
            committer
                .commit(new Manifest(List.of(state.amended(change, build -> build))))
                .get(dataset)));
  }
}
