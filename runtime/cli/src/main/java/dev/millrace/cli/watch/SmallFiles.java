package dev.millrace.cli.watch;

import dev.millrace.api.spi.DataFile;
import dev.millrace.runtime.table.TableVersion;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides when the files that appends leave behind are worth compacting. */
public final class SmallFiles {
  /** Delta lists a table of up to 50 files in its checksum file, which makes it quick to open. */
  private static final int FEWEST_SAVED = 32;

  /** Delta rewrites each file below this size that has a partner in its partition. */
  private static final long FULL_FILE_BYTES = 1L << 30;

  /** A large table waits for more files, so that no append costs more rewriting than this. */
  private static final long BYTES_FOR_EACH_SAVED = 4L << 20;

  private SmallFiles() {}

  /** The last commit's files do not count, since an overwrite would only make them again. */
  public static boolean havePiledUp(TableVersion table) {
    if (table.files().size() <= FEWEST_SAVED) {
      return false;
    }
    Set<String> newest =
        table.commitsAfter(table.version() - 1).orElse(List.of()).stream()
            .flatMap(commit -> commit.added().stream())
            .map(DataFile::path)
            .collect(Collectors.toSet());
    return areWorthMerging(
        table.files().stream().filter(file -> !newest.contains(file.path())).toList());
  }

  static boolean areWorthMerging(List<DataFile> files) {
    long saved = 0;
    long rewritten = 0;
    for (List<DataFile> partition :
        files.stream()
            .filter(file -> file.size() < FULL_FILE_BYTES)
            .collect(Collectors.groupingBy(DataFile::partitionValues))
            .values()) {
      if (partition.size() > 1) {
        saved += partition.size() - 1;
        rewritten += partition.stream().mapToLong(DataFile::size).sum();
      }
    }
    return saved >= FEWEST_SAVED && rewritten <= saved * BYTES_FOR_EACH_SAVED;
  }
}
