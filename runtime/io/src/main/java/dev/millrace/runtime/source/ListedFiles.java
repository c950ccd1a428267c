package dev.millrace.runtime.source;

import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.OpenSource.Reading;
import dev.millrace.runtime.source.OpenSource.SourceFile;
import dev.millrace.runtime.storage.Location;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source's files as they were listed. */
final class ListedFiles implements OpenSource.FileSet {
  private final String alias;
  private final String path;
  private final List<SourceFile> files;
  private final SourceOptions options;
  private final Supplier<Reading> everything;

  ListedFiles(String alias, String path, List<SourceFile> files, SourceOptions options) {
    this.alias = alias;
    this.path = path;
    this.files = List.copyOf(files);
    this.options = options;
    this.everything = Once.of(() -> decide(files, List.of()));
  }

  @Override
  public List<SourceFile> files() {
    return files;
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
    return decide(some, Decision.parse(earlier));
  }

  private Reading decide(List<SourceFile> some, List<Column> earlier) {
    if (some.isEmpty() && earlier.isEmpty() && options.schema().size() == 0) {
      throw new SourceException(
          alias,
          path
              + " has no data files. To read that as no rows, give the columns in the option 'schema'.");
    }
    List<SourceFile> parquet =
        some.stream().filter(file -> formatOf(file) == FileFormat.PARQUET).toList();
    if (parquet.isEmpty()) {
      return TextSource.read(alias, some, this::formatOf, options, earlier);
    }
    if (parquet.size() < some.size()) {
      throw new SourceException(
          alias,
          path + " has both Parquet and text files. Pick one kind with a glob, such as *.parquet.");
    }
    return ParquetFolder.read(alias, some, options, earlier);
  }

  private FileFormat formatOf(SourceFile file) {
    Location location = file.entry().location();
    return Optional.ofNullable(options.format())
        .or(() -> FileFormat.ofFile(location.name()))
        .orElseThrow(
            () ->
                new SourceException(
                    alias,
                    "the name of "
                        + location
                        + " does not tell its format. Set the option 'format' to "
                        + FileFormat.CHOICES
                        + ", or leave the file out with a glob. A spreadsheet must be saved as CSV first."));
  }
}
