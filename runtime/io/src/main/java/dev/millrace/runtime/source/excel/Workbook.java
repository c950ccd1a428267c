package dev.millrace.runtime.source.excel;

import dev.millrace.runtime.source.csv.CsvFormat;
import dev.millrace.runtime.source.file.FileBytes;
import dev.millrace.runtime.source.file.TextFile;
import dev.millrace.runtime.source.file.ZipArchive;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.source.text.TextFormat;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of an Excel workbook as CSV, so that its titles, totals and types are judged as any
 * table's.
 */
public record Workbook(@Nullable String sheet, DecimalMark mark) implements TextFile.Converter {
  /** The library holds a workbook's texts and styles, and streams only its sheets. */
  private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 4;

  public static TextFormat format(FileBytes file, SourceOptions options) {
    TextFormat table =
        CsvFormat.converted(
            new TextFile(file, "UTF-8", new Workbook(options.sheet(), options.decimalMark())),
            options);
    return (characters, renamedKeys) -> {
      requireIntact(file);
      return table.examine(characters, renamedKeys);
    };
  }

  /** The library verifies no checksum. */
  private static void requireIntact(FileBytes file) {
    long held = 0;
    try (ZipArchive zip = new ZipArchive(file.channel())) {
      for (String name : zip.names()) {
        boolean isHeld =
            !name.matches(".*/(worksheets|media|embeddings|pivotCache|model)/.*|.*calcChain\\.xml");
        try (InputStream part = zip.open(name)) {
          byte[] chunk = new byte[TextFile.BUFFER];
          for (int length = part.read(chunk); length >= 0; length = part.read(chunk)) {
            held += isHeld ? length : 0;
            if (held > MAX_HELD_BYTES) {
              throw tooLarge(file);
            }
          }
        }
      }
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  static SourceException tooLarge(FileBytes file) {
    return file.problem(
        "has texts that unpack to more than a quarter of the heap. Save it as CSV, or raise -Xmx.");
  }

  static SourceException damaged(FileBytes file, Exception cause) {
    return cause instanceof SourceException known
        ? known
        : file.problem(
            "is not an intact Excel workbook: "
                + cause.getMessage()
                + ". One with a password, or in the old .xls form, must be saved as plain .xlsx.");
  }

  @Override
  public Reader open(FileBytes file) throws IOException {
    ReadableWorkbook workbook = null;
    try {
      workbook = load(file);
      Reader text =
          new SheetText(
              file, workbook, chosen(file, workbook).openStream().iterator(), new CellText(mark));
      workbook = null;
      return text;
    } catch (IOException | RuntimeException e) {
      throw damaged(file, e);
    } catch (OutOfMemoryError e) {
      throw tooLarge(file);
    } finally {
      if (workbook != null) {
        workbook.close();
      }
    }
  }

  private static ReadableWorkbook load(FileBytes file) throws IOException {
    ReadingOptions withFormats = new ReadingOptions(true, false);
    try (InputStream stored = file.stored(0, file.size())) {
      Optional<Path> local = file.location().localPath();
      return local.isPresent()
          ? new ReadableWorkbook(local.get().toFile(), withFormats)
          : new ReadableWorkbook(stored, withFormats);
    }
  }

  /** Without the option it is the first sheet, unless another has as wide a table. */
  private Sheet chosen(FileBytes file, ReadableWorkbook workbook) throws IOException {
    List<String> names = workbook.getSheets().map(Sheet::getName).toList();
    if (sheet != null) {
      return workbook
          .getSheets()
          .filter(one -> one.getName().equalsIgnoreCase(sheet))
          .findFirst()
          .orElseThrow(
              () ->
                  file.problem(
                      "has no sheet '"
                          + sheet
                          + "'. Set the option 'sheet' to one of "
                          + names
                          + "."));
    }
    List<Sheet> visible =
        workbook.getSheets().filter(one -> one.getVisibility() == SheetVisibility.VISIBLE).toList();
    Sheet first = null;
    long firstWidth = 0;
    for (Sheet candidate : visible) {
      long width = visible.size() == 1 ? 1 : width(candidate);
      if (first != null && width >= firstWidth) {
        throw file.problem(
            "has several sheets with tables. Set the option 'sheet' to one of " + names + ".");
      } else if (first == null && width > 0) {
        first = candidate;
        firstWidth = width;
      }
    }
    return first == null ? workbook.getFirstSheet() : first;
  }

  private static long width(Sheet candidate) throws IOException {
    try (Stream<Row> rows = candidate.openStream()) {
      return rows.limit(SheetText.FIRST_ROWS)
          .mapToLong(
              row -> row.stream().filter(cell -> cell != null && cell.getValue() != null).count())
          .max()
          .orElse(0);
    }
  }
}
