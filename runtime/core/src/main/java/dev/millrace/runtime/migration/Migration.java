package dev.millrace.runtime.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.DatasetStore;
import dev.millrace.runtime.store.NamedStates;
import dev.millrace.runtime.store.Records;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Brings one store from format 1 to format 2, with no Delta commit. Each step is complete for all
 * datasets before the next begins, and can be repeated, so a kill at any write is harmless:
 *
 * <ol>
 *   <li>The latest records and the state files get format 2, which the earlier release refuses.
 *   <li>The new files are written, and each dataset is marked as converted.
 *   <li>The old records are deleted, and the marks with them.
 * </ol>
 */
record Migration(DatasetStore store) {
  /** Only saves a look at every dataset, so it may be deleted. */
  private static final String DONE = Records.FOLDER + "/format.json";

  private static final String FORMAT_1 = "{\"format\":1,";
  private static final String FORMAT_2 = "{\"format\":2,";

  boolean isMarkedDone() {
    return store.read(DONE).isPresent();
  }

  /** By path, the files that the store lacks or may lack. */
  NavigableMap<String, byte[]> newFiles() {
    return newFiles(oldTables(folders()));
  }

  /** The caller holds the writer's lock. */
  void run() {
    List<OldFolder> folders = folders();
    List<OldTable> old = oldTables(folders);
    old.forEach(table -> table.folder().latestRecord().ifPresent(this::raiseFormat));
    new NamedStates(store).names().forEach(name -> raiseFormat(NamedStates.path(name)));
    newFiles(old)
        .forEach(
            (path, content) -> {
              if (store.read(path).isEmpty()) {
                store.write(path, content);
              }
            });
    old.forEach(table -> table.folder().markConverted());
    folders.stream().filter(OldFolder::isMarkedConverted).forEach(OldFolder::clear);
    store.write(DONE, StoredJson.toBytes(Map.of()));
  }

  private NavigableMap<String, byte[]> newFiles(List<OldTable> old) {
    return old.stream().allMatch(table -> table.folder().isMarkedConverted())
        ? Collections.emptyNavigableMap()
        : Conversion.of(store, old);
  }

  private List<OldFolder> folders() {
    return store.list().stream().map(dataset -> new OldFolder(store, dataset)).toList();
  }

  private static List<OldTable> oldTables(List<OldFolder> folders) {
    return folders.stream()
        .filter(OldFolder::hasRecords)
        .flatMap(folder -> OldTable.in(folder).stream())
        .toList();
  }

  private void raiseFormat(String path) {
    store
        .read(path)
        .map(content -> new String(content, UTF_8))
        .filter(text -> text.startsWith(FORMAT_1))
        .map(text -> FORMAT_2 + text.substring(FORMAT_1.length()))
        .ifPresent(text -> store.write(path, text.getBytes(UTF_8)));
  }
}
