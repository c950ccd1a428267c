package dev.millrace.runtime.maintain;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.parquet.ParquetSources;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.Records;
import dev.millrace.runtime.store.Warehouse;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The files that speed up one dataset's next build. A table is named after the build that it
 * belongs to, so none is ever taken for another's, and no commit needs to cover them.
 */
public record HelperData(Warehouse warehouse, DatasetName dataset) {
  private static final String NOTES = "notes.json";

  Notes notes() {
    return stores()
        .flatMap(store -> store.readJson(path(NOTES)).flatMap(Notes::of).stream())
        .findFirst()
        .orElse(Notes.NONE);
  }

  boolean has(String build, String table) {
    return stores().anyMatch(store -> store.names(folder()).contains(file(build, table)));
  }

  MemorySource read(String build, String table, Schema schema) {
    try {
      return stores()
          .flatMap(store -> store.read(path(file(build, table))).stream())
          .findFirst()
          .map(content -> ParquetSources.read(table, schema, content))
          .orElseThrow(() -> new MustRebuild("its helper data is gone"));
    } catch (MillraceException damaged) {
      throw new MustRebuild("its helper data cannot be read");
    }
  }

  /** Replaces all that was kept. The tables are Parquet files, by name. */
  void replace(String build, Map<String, byte[]> tables, Notes notes) {
    DatasetStore store = warehouse.store();
    discardTables();
    tables.forEach((table, content) -> store.write(path(file(build, table)), content));
    store.write(path(NOTES), notes.toJson());
  }

  /**
   * Deletes the tables, which hold values from rows that the dataset or its inputs may have lost.
   */
  public void discardTables() {
    DatasetStore store = warehouse.store();
    store.names(folder()).stream()
        .filter(name -> !name.equals(NOTES))
        .forEach(name -> store.delete(path(name)));
  }

  /** A branch goes on from the main warehouse's files. */
  private Stream<DatasetStore> stores() {
    return Stream.concat(Stream.of(warehouse), warehouse.under().stream()).map(Warehouse::store);
  }

  private static String file(String build, String table) {
    return build + "-" + table + ".parquet";
  }

  private String path(String name) {
    return folder() + "/" + name;
  }

  private String folder() {
    return dataset.alias() + "/" + Records.FOLDER + "/helpers";
  }
}
