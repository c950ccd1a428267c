package dev.millrace.runtime.store;

import dev.millrace.runtime.source.Once;
import dev.millrace.runtime.storage.Sha256;
import dev.millrace.runtime.storage.StoredJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The files that a build had read, by relative path. A list is stored under the hash of its
 * content. Only a dataset's latest list is stored whole, and each earlier one as its difference
 * from a later one, so all of them together grow as the files do.
 */
public final class FileList {
  private static final int NAME_BYTES = 16;

  private final String name;
  private final Supplier<Optional<Map<String, FileMark>>> marks;

  private FileList(String name, Supplier<Optional<Map<String, FileMark>>> marks) {
    this.name = name;
    this.marks = Once.of(marks);
  }

  public static FileList of(Map<String, FileMark> marks) {
    byte[] hash = Sha256.start().digest(whole(marks));
    return new FileList(HexFormat.of().formatHex(hash, 0, NAME_BYTES), () -> Optional.of(marks));
  }

  /** A list that is read when first asked for, from the files that {@code stored} gives by name. */
  public static FileList stored(String name, Function<String, Optional<StoredJson>> stored) {
    return new FileList(name, () -> read(name, stored));
  }

  public String name() {
    return name;
  }

  /** None when the stored list is missing or damaged. */
  public Optional<Map<String, FileMark>> marks() {
    return marks.get();
  }

  /** The list as a file that needs no other. */
  public Optional<byte[]> toWhole() {
    return marks().map(FileList::whole);
  }

  /** The list as its difference from {@code later}, if that is shorter. */
  public Optional<byte[]> toDifferenceFrom(FileList later) {
    Map<String, FileMark> these = marks().orElse(Map.of());
    Map<String, FileMark> those = later.marks().orElse(Map.of());
    Map<String, FileMark> other = new HashMap<>(these);
    other.entrySet().removeAll(those.entrySet());
    List<String> without =
        those.keySet().stream().filter(path -> !these.containsKey(path)).toList();
    return other.size() == these.size()
        ? Optional.empty()
        : Optional.of(
            StoredJson.toBytes(
                Map.of("from", later.name, "without", without, "files", toJson(other))));
  }

  private static byte[] whole(Map<String, FileMark> marks) {
    return StoredJson.toBytes(Map.of("files", toJson(marks)));
  }

  private static Map<String, Object> toJson(Map<String, FileMark> marks) {
    Map<String, Object> json = new TreeMap<>();
    marks.forEach((path, mark) -> json.put(path, mark.toJson()));
    return json;
  }

  private static Optional<Map<String, FileMark>> read(
      String name, Function<String, Optional<StoredJson>> stored) {
    Map<String, FileMark> marks = new HashMap<>();
    Set<String> settled = new HashSet<>();
    Set<String> visited = new HashSet<>();
    try {
      for (String next = name; next != null; ) {
        StoredJson json = stored.apply(next).orElse(null);
        if (json == null || !visited.add(next)) {
          return Optional.empty();
        }
        StoredJson files = json.object("files");
        for (String path : files.names()) {
          if (!settled.contains(path)) {
            marks.putIfAbsent(path, FileMark.fromJson(files.list(path)));
          }
        }
        next = json.textOrNull("from");
        settled.addAll(next == null ? List.of() : json.texts("without"));
      }
      return Optional.of(marks);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
