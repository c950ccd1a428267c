package dev.millrace.runtime.source;

import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.file.UnfinishedFiles;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes part in each opening of a source, so that it can open it again and notice a change. */
@FunctionalInterface
public interface SourceWatcher {
  SourceWatcher NONE = (alias, place, opener) -> opener.apply(UnfinishedFiles::awaitAll);

  /**
   * Returns what {@code opener} gives. Transforms that run side by side may call it at once.
   *
   * @param place the source's file or folder, or where its glob starts; null for a database
   */
  OpenSource open(String alias, @Nullable Location place, Function<WholeFiles, OpenSource> opener);

  /** Keeps a run from reading a file that is still being written. */
  @FunctionalInterface
  interface WholeFiles {
    /** The files to read, of those that were listed. */
    List<ListedFile> among(String alias, SourceOptions options, List<ListedFile> listed)
        throws IOException;
  }
}
