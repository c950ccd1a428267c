package dev.millrace.runtime.decide;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.store.FileMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which of a source's files a build has read, wherever they lie now. */
final class FileMatching {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final FileInput input;
  private final Map<String, FileMark> read = new HashMap<>();
  private final Map<String, FileMark> missing;
  private final List<String> moved = new ArrayList<>();

  FileMatching(FileInput input, Map<String, FileMark> marks, boolean allowsRetention) {
    this.input = input;
    this.missing = new ConcurrentHashMap<>(marks);
    Map<Boolean, List<SourceFile>> inPlace =
        input.files().parallelStream()
            .collect(
                Collectors.partitioningBy(
                    file -> input.isSame(file, marks.get(file.relativePath()))));
    requireNonNull(inPlace.get(true)).forEach(file -> match(file, file.relativePath()));
    if (!missing.isEmpty()) {
      findMoved(requireNonNull(inPlace.get(false)), allowsRetention);
    }
  }

  /** The mark under which a file was read. */
  Optional<FileMark> markOf(SourceFile file) {
    return Optional.ofNullable(read.get(file.relativePath()));
  }

  /** Whether the file that lies at this path now has been read. */
  boolean isRead(String path) {
    return read.containsKey(path);
  }

  /** By their paths then, the files that were read and are nowhere now. */
  Map<String, FileMark> missing() {
    return missing;
  }

  /** The present paths of the files that have moved. */
  List<String> moved() {
    return moved;
  }

  private void findMoved(List<SourceFile> others, boolean allowsRetention) {
    Map<String, List<String>> byClue = new HashMap<>();
    new TreeMap<>(missing)
        .forEach(
            (path, mark) ->
                List.of(mark.hash(), name(path))
                    .forEach(
                        clue ->
                            byClue.computeIfAbsent(clue, unused -> new ArrayList<>()).add(path)));
    others.parallelStream().forEach(input::hash);
    for (SourceFile file : others) {
      Stream.of(name(file.relativePath()), input.hash(file))
          .flatMap(clue -> byClue.getOrDefault(clue, List.of()).stream())
          .filter(missing::containsKey)
          .filter(path -> allowsRetention ? looksMoved(path, file) : keepsPartition(path, file))
          .filter(path -> input.hasContent(file, requireNonNull(missing.get(path))))
          .findFirst()
          .ifPresent(
              path -> {
                match(file, path);
                moved.add(file.relativePath());
              });
    }
  }

  private void match(SourceFile file, String path) {
    read.put(file.relativePath(), requireNonNull(missing.remove(path)));
  }

  /** Folders named {@code key=value} are part of a file's rows. */
  private static boolean keepsPartition(String path, SourceFile file) {
    List<String> now = List.of(file.relativePath().split("/", -1));
    return Stream.of(path.substring(0, path.lastIndexOf('/') + 1).split("/", -1))
        .allMatch(folder -> !folder.contains("=") || now.contains(folder));
  }

  /**
   * Where files expire, a new delivery can have the content of an old one. It then has a new time,
   * and another name or the same path with other numbers.
   */
  private boolean looksMoved(String path, SourceFile file) {
    String now = file.relativePath();
    return requireNonNull(missing.get(path)).modified() == file.entry().modified()
        || (keepsPartition(path, file)
            && (name(now).startsWith(name(path) + ".")
                || stem(now).equals(stem(path))
                || name(path).startsWith(name(now) + "."))
            && !DIGITS.matcher(now).replaceAll("").equals(DIGITS.matcher(path).replaceAll("")));
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String stem(String path) {
    return name(path).replaceFirst("\\.[^.]*$", "");
  }
}
