package dev.millrace.runtime.migration;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.storage.StoredJson;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.FileList;
import dev.millrace.runtime.store.FileMark;
import dev.millrace.runtime.store.InputPosition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The file lists of one dataset's builds, which are added oldest first. As in format 2, the latest
 * is kept whole and each earlier one as its difference from the next.
 */
final class ConvertedLists {
  /** The stored form of each list, by its name. */
  final Map<String, byte[]> contents = new TreeMap<>();

  /** By the input's alias. */
  private final Map<String, FileList> latest = new HashMap<>();

  /** Returns the build with its files in numbered batches, and with lists that are only names. */
  Build add(Build build) {
    Map<String, InputPosition> inputs = new TreeMap<>(build.inputs());
    inputs.replaceAll(
        (alias, position) ->
            position instanceof InputPosition.Files read
                ? new InputPosition.Files(add(alias, marks(read.list())), read.decision())
                : position);
    return build.reading(inputs);
  }

  private FileList add(String alias, Map<String, FileMark> marks) {
    FileList before = latest.get(alias);
    Map<String, FileMark> known = before == null ? Map.of() : marks(before);
    int next = 1 + known.values().stream().mapToInt(FileMark::batch).max().orElse(0);
    Map<String, FileMark> numbered = new HashMap<>(marks);
    numbered.replaceAll(
        (path, mark) -> {
          FileMark earlier = known.get(path);
          int batch =
              earlier != null && earlier.hash().equals(mark.hash()) ? earlier.batch() : next;
          return new FileMark(mark.hash(), mark.stamp(), mark.modified(), batch, mark.expired());
        });
    FileList list = FileList.of(numbered);
    latest.put(alias, list);
    if (before != null && !before.name().equals(list.name())) {
      before.toDifferenceFrom(list).ifPresent(content -> contents.put(before.name(), content));
    }
    return keep(list);
  }

  /**
   * A build that has read what {@code finished} had, and the files that had expired by the time of
   * the latest build, {@code failed}.
   */
  Build withExpiredFiles(@Nullable Build finished, Build failed) {
    Map<String, InputPosition> inputs =
        new TreeMap<>(finished == null ? Map.of() : finished.inputs());
    failed
        .inputs()
        .forEach(
            (alias, position) -> {
              FileList all = latest.get(alias);
              if (all != null && position instanceof InputPosition.Files read) {
                Map<String, FileMark> marks = new HashMap<>();
                if (inputs.get(alias) instanceof InputPosition.Files earlier) {
                  marks.putAll(marks(earlier.list()));
                }
                marks(all).entrySet().stream()
                    .filter(file -> file.getValue().expired())
                    .forEach(file -> marks.put(file.getKey(), file.getValue()));
                inputs.put(
                    alias, new InputPosition.Files(keep(FileList.of(marks)), read.decision()));
              }
            });
    return (finished == null ? failed : finished).reading(inputs);
  }

  /** By name, the lists of a build in a form that needs no other list. */
  static Map<String, byte[]> wholeListsOf(Build build) {
    Map<String, byte[]> lists = new TreeMap<>();
    for (InputPosition position : build.inputs().values()) {
      if (position instanceof InputPosition.Files read) {
        lists.put(read.list().name(), read.list().toWhole().orElseThrow());
      }
    }
    return lists;
  }

  /** The list that is returned holds no marks, and reads them from {@link #contents} if asked. */
  private FileList keep(FileList list) {
    list.toWhole().ifPresent(content -> contents.put(list.name(), content));
    return FileList.stored(list.name(), this::read);
  }

  private Optional<StoredJson> read(String name) {
    try {
      return Optional.of(StoredJson.of(requireNonNull(contents.get(name)), name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, FileMark> marks(FileList list) {
    return list.marks().orElseThrow();
  }
}
