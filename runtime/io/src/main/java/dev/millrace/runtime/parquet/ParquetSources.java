package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files into columnar batches. */
public final class ParquetSources {
  private ParquetSources() {}

  /**
   * The files' rows under {@code schema}. Columns match by name, a missing one is null and a
   * narrower type is widened.
   *
   * @param constantColumns columns of {@code schema} that are not in the files, such as those of
   *     partition folders
   * @param constants each file's Java values for those columns
   * @param cutsNanos the columns whose timestamps may lose their digits below a microsecond
   */
  public static Source read(
      String name,
      Schema schema,
      List<Location.Entry> files,
      List<String> constantColumns,
      Function<Location.Entry, List<@Nullable Object>> constants,
      Predicate<String> cutsNanos) {
    List<StoredField> fields =
        schema.fields().stream()
            .map(field -> StoredField.of(field, cutsNanos.test(field.name())))
            .toList();
    List<StoredFile> stored =
        files.stream()
            .map(
                file ->
                    new StoredFile(
                        file.location(),
                        file.size(),
                        -1,
                        constants.apply(file),
                        column -> ValueRange.UNKNOWN,
                        null))
            .toList();
    return new ParquetSource(
        name, new Layout(schema, fields, constantColumns, Layout.Plainness.BY_FOOTERS), stored);
  }

  /** The rows of files that a table's log describes. */
  public static Source read(String name, Layout layout, List<StoredFile> files) {
    return new ParquetSource(name, layout, files);
  }

  /** The rows of one small file's content, under {@code schema}. */
  public static MemorySource read(String name, Schema schema, byte[] content) {
    try {
      // The reader opens files by their locations.
      Path copy = Files.createTempFile("millrace", ".parquet");
      try {
        Location file = Location.of(Files.write(copy, content));
        Source rows =
            read(
                name,
                schema,
                List.of(file.stat().orElseThrow()),
                List.of(),
                unused -> List.of(),
                unused -> false);
        return new MemorySource(name, schema, rows.read().toList());
      } finally {
        Files.delete(copy);
      }
    } catch (IOException e) {
      throw new MillraceException("Cannot read " + name + ": " + e, e);
    }
  }
}
