package dev.millrace.runtime.source;

import dev.millrace.runtime.source.column.ColumnDecisions;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.csv.CsvFormat;
import dev.millrace.runtime.source.excel.Workbook;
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
import dev.millrace.runtime.source.raw.BinaryLayout;
import dev.millrace.runtime.source.raw.LinesLayout;
import dev.millrace.runtime.source.text.TextFormat;
import dev.millrace.runtime.source.text.TextPart;
import dev.millrace.runtime.source.text.TextSource;
import java.time.Instant;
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

  DecidedSource read(List<ListedFile> files, ColumnDecisions earlier) {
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
    return TextSource.read(alias, path, parts, options, earlier);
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
    FileBytes whole = FileBytes.of(alias, file.entry());
    List<TextPart> parts = new ArrayList<>();
    for (FileBytes bytes :
        options.format() == FileFormat.BINARY
            ? List.of(whole)
            : whole.members(name -> FileListing.mayBeData(name, options.format()))) {
      ListedFile named =
          bytes.member() == null
              ? file
              : new ListedFile(file.relativePath() + "/" + bytes.member(), file.entry());
      parts.add(new TextPart(named, bytes, readerOf(named, bytes)));
    }
    return parts;
  }

  private TextFormat readerOf(ListedFile file, FileBytes bytes) {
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
                            + ", or leave the file out with a glob. Save any other spreadsheet as .xlsx or CSV."));
    if (format == FileFormat.PARQUET || (format == FileFormat.EXCEL && bytes.isPacked())) {
      throw bytes.problem("cannot be read while it is packed. Unpack it first.");
    }
    TextFile text = new TextFile(bytes, options.encoding(), null);
    return switch (format) {
      case JSON -> JsonLayout.format(text, options);
      case EXCEL -> Workbook.format(bytes, options);
      case TEXT -> new LinesLayout(text, file.relativePath()).format();
      case BINARY ->
          new BinaryLayout(text, file.relativePath(), Instant.ofEpochMilli(file.entry().modified()))
              .format();
      case TSV -> CsvFormat.of(text, '\t', options);
      default -> CsvFormat.of(text, ',', options);
    };
  }
}
