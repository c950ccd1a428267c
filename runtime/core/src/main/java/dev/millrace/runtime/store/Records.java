package dev.millrace.runtime.store;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.table.TableVersion;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The build records and file lists in one dataset's folder. */
public record Records(DatasetStore store, DatasetName dataset) {
  /** The folder of Millrace's own files, in a dataset's and in the warehouse's. */
  public static final String FOLDER = "_millrace";

  private static final Pattern RECORD = Pattern.compile("-?\\d{1,18}\\.json");

  public String recordPath(long version) {
    return folder("builds") + "/" + version + ".json";
  }

  public String listPath(String name) {
    return folder("files") + "/" + name + ".json";
  }

  /** The last record of this version or an earlier one. A damaged one hides those before it. */
  Optional<BuildRecord> of(@Nullable TableVersion table) {
    long version = table == null ? Materializer.NO_TABLE : table.version();
    Optional<BuildRecord> exact = read(version);
    if (table == null || exact.filter(record -> table.id().equals(record.table())).isPresent()) {
      return exact;
    }
    return atOrBefore(table.id(), version);
  }

  Optional<BuildRecord> atOrBefore(String table, long version) {
    return versions().stream()
        .filter(recorded -> recorded <= version)
        .findFirst()
        .flatMap(this::read)
        .filter(record -> record.table() == null || table.equals(record.table()));
  }

  Optional<BuildRecord> read(long version) {
    return store.readJson(recordPath(version)).flatMap(this::parse);
  }

  Optional<BuildRecord> parse(StoredJson json) {
    try {
      return Optional.of(
          RecordFormat.fromJson(
              json, name -> FileList.stored(name, each -> store.readJson(listPath(each)))));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void write(BuildRecord record) {
    store.write(recordPath(record.version()), StoredJson.toBytes(RecordFormat.toJson(record)));
  }

  /** Deletes the records that an earlier table of this name has left. */
  void forgetEarlierTable() {
    versions().stream()
        .filter(version -> version != Materializer.NO_TABLE)
        .forEach(version -> store.delete(recordPath(version)));
  }

  /** Stores the lists that {@code build} has and the dataset's latest record has not. */
  void writeLists(Build build, @Nullable BuildRecord latest) {
    Set<String> stored = latest == null ? Set.of() : listNames(latest.build());
    for (FileList list : build.fileLists().values()) {
      if (!stored.contains(list.name())) {
        list.toWhole().ifPresent(content -> store.write(listPath(list.name()), content));
      }
    }
  }

  /** Stores the lists of an earlier build as their differences from those of the latest. */
  void shrinkLists(Build earlier, Build latest) {
    Set<String> needed = listNames(latest);
    earlier
        .fileLists()
        .forEach(
            (alias, list) ->
                Optional.ofNullable(latest.fileLists().get(alias))
                    .filter(later -> !needed.contains(list.name()))
                    .flatMap(list::toDifferenceFrom)
                    .ifPresent(content -> store.write(listPath(list.name()), content)));
  }

  /**
   * Deletes the records that no version from this one on needs, and the lists that only they had.
   */
  void pruneBefore(long oldest) {
    Set<String> needed = new HashSet<>();
    boolean covered = false;
    for (long version : versions()) {
      if (covered) {
        store.delete(recordPath(version));
      } else {
        read(version)
            .ifPresent(record -> listNames(record.build()).forEach(name -> reach(name, needed)));
        covered = version <= oldest;
      }
    }
    for (String file : store.names(folder("files"))) {
      if (!needed.contains(file.replace(".json", ""))) {
        store.delete(folder("files") + "/" + file);
      }
    }
  }

  private void reach(String list, Set<String> reached) {
    try {
      for (String next = list; next != null && reached.add(next); ) {
        Optional<StoredJson> json = store.readJson(listPath(next));
        next = json.isPresent() ? json.get().textOrNull("from") : null;
      }
    } catch (IOException e) {
      throw new MillraceException("The file list " + listPath(list) + " is damaged.", e);
    }
  }

  /** Latest first. */
  private List<Long> versions() {
    return store.names(folder("builds")).stream()
        .filter(RECORD.asMatchPredicate())
        .map(name -> Long.valueOf(name.substring(0, name.indexOf('.'))))
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private static Set<String> listNames(Build build) {
    return build.fileLists().values().stream().map(FileList::name).collect(Collectors.toSet());
  }

  private String folder(String name) {
    return dataset.alias() + "/" + FOLDER + "/" + name;
  }
}
