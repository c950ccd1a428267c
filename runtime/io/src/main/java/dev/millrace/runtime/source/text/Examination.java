package dev.millrace.runtime.source.text;

import dev.millrace.runtime.source.column.ColumnDecisions;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the first rows of a source's files show. Files with no text are left out. */
record Examination(
    List<ListedFile> files,
    List<TextFormat.Examined> found,
    Map<List<String>, String> renamedKeys) {
  /** A source up to this size is examined whole, so none of its values can be a misfit. */
  private static final long WHOLE = 32 << 20;

  private static final long OF_LARGE_SOURCE = 4 << 20;

  static Examination of(List<TextPart> parts, ColumnDecisions earlier) {
    // The members of an archive share its size.
    long size =
        parts.stream()
            .collect(
                Collectors.toMap(
                    part -> part.bytes().location(),
                    part -> part.bytes().unpackedSize(part.bytes().size()),
                    Math::max))
            .values()
            .stream()
            .mapToLong(Long::longValue)
            .sum();
    long characters =
        size <= WHOLE
            ? WHOLE
            : Math.max(TextSource.EXAMINED_OF_ANY_FILE, OF_LARGE_SOURCE / parts.size());
    Map<List<String>, String> renamedKeys = new LinkedHashMap<>(earlier.renamedKeys());
    Examination examination;
    do {
      examination = of(parts, characters, Map.copyOf(renamedKeys));
    } while (examination.renameClashingKeys(earlier, renamedKeys));
    return new Examination(examination.files, examination.found, renamedKeys);
  }

  private static Examination of(
      List<TextPart> parts, long characters, Map<List<String>, String> renamedKeys) {
    List<Optional<TextFormat.Examined>> results =
        InParallel.map(parts, part -> part.format().examine(characters, renamedKeys));
    List<ListedFile> files =
        IntStream.range(0, parts.size())
            .filter(part -> results.get(part).isPresent())
            .mapToObj(part -> parts.get(part).file())
            .toList();
    return new Examination(files, results.stream().flatMap(Optional::stream).toList(), renamedKeys);
  }

  /** Returns whether a key got a new name, under which the files must be examined again. */
  private boolean renameClashingKeys(ColumnDecisions earlier, Map<List<String>, String> renamed) {
    List<KeyClash> clashes = found.stream().flatMap(file -> file.clashes().stream()).toList();
    if (!clashes.isEmpty()) {
      Evidence all = new Evidence();
      earlier
          .columns()
          .forEach(column -> all.field(column.name()).addAll(earlier.evidenceFor(column)));
      found.forEach(file -> all.addAll(file.sample().columns()));
      clashes.forEach(clash -> clash.rename(all, renamed));
    }
    return renamed.size() > renamedKeys.size();
  }
}
