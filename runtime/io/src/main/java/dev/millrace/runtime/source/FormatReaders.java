package dev.millrace.runtime.source;

import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.csv.CsvSniffer;
import dev.millrace.runtime.source.file.Compression;
import dev.millrace.runtime.source.file.FileBytes;
import dev.millrace.runtime.source.file.FileListing;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.json.JsonLayout;
import dev.millrace.runtime.source.option.FileFormat;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.parquet.ParquetFolder;
import dev.millrace.runtime.source.text.TextLayout;
import dev.millrace.runtime.source.text.TextPart;
import dev.millrace.runtime.source.text.TextSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Hands a source's files to the readers of their formats. */
final class FormatReaders {
  private final String alias;
  private final String path;
  private final SourceOptions options;

  FormatReaders(String alias, String path, SourceOptions options) {
    this.alias = alias;
    this.path = path;
    this.options = options;
  }

  DecidedSource read(List<ListedFile> files, List<Column> earlier) {
    long parquet = files.stream().filter(this::isParquet).count();
    if (parquet > 0 && parquet < files.size()) {
      throw new SourceException(
          alias,
          path + " has both Parquet and text files. Pick one kind with a glob, such as *.parquet.");
    } else if (parquet > 0) {
      return ParquetFolder.read(alias, files, options, earlier);
    }
    List<TextPart> parts =
        InParallel.map(files, this::partsOf).stream().flatMap(List::stream).toList();
    if (parts.isEmpty()
        && earlier.isEmpty()
        && !(options.allowsEmpty() && options.schema().size() > 0)) {
      throw new SourceException(
          alias,
          path
              + " is empty: it has no data files, or only empty ones. To read that as no rows, set the option 'allowEmpty' to true and give the columns in 'schema'.");
    }
    return TextSource.read(alias, parts, options, earlier);
  }

  private boolean isParquet(ListedFile file) {
    return formatOf(file.entry().location().name()).equals(Optional.of(FileFormat.PARQUET))
        && !FileBytes.of(alias, file.entry()).isPacked();
  }

  private Optional<FileFormat> formatOf(String name) {
    return Optional.ofNullable(options.format())
        .or(() -> FileFormat.ofFile(Compression.unpackedName(name)));
  }

  private List<TextPart> partsOf(ListedFile file) {
    List<TextPart> parts = new ArrayList<>();
    for (FileBytes bytes : FileBytes.of(alias, file.entry()).members(FileListing::mayBeData)) {
      ListedFile named =
          bytes.member() == null
              ? file
              : new ListedFile(file.relativePath() + "/" + bytes.member(), file.entry());
      parts.add(new TextPart(named, layoutOf(named, bytes)));
    }
    return parts;
  }

  private TextLayout layoutOf(ListedFile file, FileBytes bytes) {
    FileFormat format =
        formatOf(file.relativePath())
            .or(() -> formatOf(bytes.location().name()))
            .orElseThrow(
                () ->
                    new SourceException(
                        alias,
                        "the name of "
                            + bytes
                            + " does not tell its format. Set the option 'format' to "
                            + FileFormat.CHOICES
                            + ", or leave the file out with a glob."));
    TextFile text = new TextFile(bytes, options.encoding());
    return switch (format) {
      case CSV, TSV -> CsvSniffer.layoutOf(text, format, options);
      case JSON -> JsonLayout.of(text, options);
      case PARQUET, DELTA ->
          throw bytes.problem(
              "is a packed Parquet file, which cannot be read in place. Unpack it first.");
    };
  }
}
