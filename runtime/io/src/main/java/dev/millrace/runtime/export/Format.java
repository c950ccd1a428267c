package dev.millrace.runtime.export;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** A way to write rows out. */
public enum Format {
  /** Exact, with types. */
  PARQUET,
  /** Exact. */
  JSONL,
  /** For spreadsheets, so text that would run as a formula gets an apostrophe before it. */
  CSV,
  /** For reading at a terminal. */
  TABLE;

  public static Format named(String name) {
    List<String> names = Arrays.stream(values()).map(Format::toString).toList();
    int index = names.indexOf(name.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new MillraceException(
          "No format '"
              + name
              + "'"
              + Names.hint(name, names)
              + ". Use one of "
              + String.join(", ", names)
              + ".");
    }
    return values()[index];
  }

  /** Without the dot. */
  public String extension() {
    return this == TABLE ? "txt" : toString();
  }

  /**
   * Writes all rows and returns their number. It closes {@code rows}, and only flushes {@code out}.
   */
  public long write(Schema schema, BatchReader rows, OutputStream out) {
    return write(schema, rows, out, UnaryOperator.identity());
  }

  /** Writes a {@link #TABLE} whose cells are masked before they are cut short or escaped. */
  public static void writeMaskedTable(
      Schema schema, BatchReader rows, OutputStream out, UnaryOperator<String> mask) {
    TABLE.write(schema, rows, out, mask);
  }

  private long write(
      Schema schema, BatchReader rows, OutputStream out, UnaryOperator<String> mask) {
    try (rows) {
      BatchWriter writer =
          switch (this) {
            case PARQUET -> ParquetFile.open(schema, out);
            case JSONL -> JsonLines.open(schema, out);
            case CSV -> CsvLines.open(schema, out);
            case TABLE -> TableLines.open(schema, out, mask);
          };
      long count = writer.writeAll(rows);
      out.flush();
      return count;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
