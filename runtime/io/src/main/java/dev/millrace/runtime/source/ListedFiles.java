package dev.millrace.runtime.source;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.OpenSource.Reading;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnDecisions;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.column.DecisionJson;
import dev.millrace.runtime.source.file.ContentHash;
import dev.millrace.runtime.source.file.FileBytes;
import dev.millrace.runtime.source.file.FileStamp;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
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

    for (ListedFile found : listed) {
      Location.Entry entry = found.entry();
      // A file of no bytes has no rows yet, and is new once it has some.
      if (entry.size() > 0 || options.format() == FileFormat.BINARY) {
        files.add(new SourceFile(found.relativePath(), entry, FileStamp.of(entry)));
      }
    }
    this.everything = Once.of(() -> decide(files, ColumnDecisions.NONE));
  }

  @Override
  public List<SourceFile> files() {
    return Collections.unmodifiableList(files);
  }

  @Override
  public int maxFiles() {
    return options.maxFiles();
  }

  @Override
  public Source all() {
    return everything.get().source();
  }

  @Override
  public Reading read(List<SourceFile> some, @Nullable String earlier) {
    if (earlier == null) {
      return some.equals(files) ? everything.get() : decide(some, ColumnDecisions.NONE);
    }
    return decide(some, DecisionJson.parse(earlier));
  }

  @Override
  public String contentHash(SourceFile file) {
    return options.format() == FileFormat.BINARY
        ? storedHash(file)
        : ContentHash.unpacked(FileBytes.of(alias, file.entry()), options.format());
  }

  @Override
  public String storedHash(SourceFile file) {
    return ContentHash.stored(FileBytes.of(alias, file.entry()));
  }

  private Reading decide(List<SourceFile> some, ColumnDecisions earlier) {
    DecidedSource decided =
        new FormatReaders(alias, path, options)
            .read(
                some.stream()
                    .map(file -> new ListedFile(file.relativePath(), file.entry()))
                    .toList(),
                earlier);
    List<Column> before = earlier.columns();
    List<Column> after = decided.decisions().columns();
    return new Reading(
        decided.source(),
        DecisionJson.write(decided.decisions()),
        IntStream.range(0, before.size())
            .filter(column -> !earlier.widens(before.get(column), after.get(column).type()))
            .mapToObj(column -> before.get(column).name())
            .toList(),
        requireNonNullElse(decided.badRows(), Reading.noBadRows(alias)));
  }
}
