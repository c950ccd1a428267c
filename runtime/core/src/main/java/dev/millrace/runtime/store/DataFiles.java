package dev.millrace.runtime.store;

import dev.millrace.api.spi.DataFile;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists of a table's files as sets. */
public final class DataFiles {
  private DataFiles() {}

  public static List<DataFile> minus(List<DataFile> files, List<DataFile> others) {
    Set<String> excluded = others.stream().map(DataFile::identity).collect(Collectors.toSet());
    return files.stream().filter(file -> !excluded.contains(file.identity())).toList();
  }
}
