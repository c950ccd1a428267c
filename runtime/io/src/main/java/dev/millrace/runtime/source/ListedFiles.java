package dev.millrace.runtime.source;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.OpenSource.Reading;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.column.StoredDecision;
import dev.millrace.runtime.source.file.ContentHash;
import dev.millrace.runtime.source.file.FileBytes;
import dev.millrace.runtime.source.file.FileStamp;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.SourceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source's files as they were listed. */
final class ListedFiles implements OpenSource.FileSet {
  private final String alias;
  private final String path;
  private final List<SourceFile> files = new ArrayList<>();
  private final SourceOptions options;
  private final Supplier<Reading> everything;

  ListedFiles(String alias, String path, List<ListedFile> listed, SourceOptions options)
      throws IOException {
    this.alias = alias;
    this.path = path;
    this.options = options;
    for (ListedFile file : listed) {
      // A file of no bytes has no rows yet, and is new once it has some.
      if (file.entry().size() > 0) {
        files.add(new SourceFile(file.relativePath(), file.entry(), FileStamp.of(file.entry())));
      }
    }
    this.everything = Once.of(() -> decide(files, List.of()));
  }

  @Override
  public List<SourceFile> files() {
    return Collections.unmodifiableList(files);
  }

  @Override
  public Source all() {
    return everything.get().source();
  }

  @Override
  public Reading read(List<SourceFile> some, @Nullable String earlier) {
    if (earlier == null) {
      return some.equals(files) ? everything.get() : decide(some, List.of());
    }
    return decide(some, StoredDecision.parse(earlier));
  }

  @Override
  public String contentHash(SourceFile file) {
    return ContentHash.unpacked(FileBytes.of(alias, file.entry()));
  }

  @Override
  public String storedHash(SourceFile file) {
    return ContentHash.stored(FileBytes.of(alias, file.entry()));
  }

  private Reading decide(List<SourceFile> some, List<Column> earlier) {
    DecidedSource decided =
        new FormatReaders(alias, path, options)
            .read(
                some.stream()
                    .map(file -> new ListedFile(file.relativePath(), file.entry()))
                    .toList(),
                earlier);
    List<Column> columns = decided.columns();
    return new Reading(
        decided.source(),
        StoredDecision.write(columns),
        IntStream.range(0, earlier.size())
            .filter(column -> !earlier.get(column).type().equals(columns.get(column).type()))
            .mapToObj(column -> earlier.get(column).name())
            .toList());
  }
}
