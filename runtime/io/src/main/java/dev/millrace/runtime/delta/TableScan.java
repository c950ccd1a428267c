package dev.millrace.runtime.delta;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.parquet.DeletedRows;
import dev.millrace.runtime.parquet.Layout;
import dev.millrace.runtime.parquet.ParquetSources;
import dev.millrace.runtime.parquet.StoredField;
import dev.millrace.runtime.parquet.StoredFile;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a table's files to the Parquet reader. */
record TableScan(
    LogFolder log, TableColumns columns, List<String> partitionBy, boolean widensTypes) {
  Source read(String name, List<DataFile> files, @Nullable String fileColumn) {
    Schema schema = columns.schema();
    List<StoredField> fields = new ArrayList<>(columns.fields());
    List<String> constantColumns = new ArrayList<>(partitionBy);
    if (fileColumn != null) {
      if (schema.contains(fileColumn)) {
        throw log.unreadable(
            "it already has a column '" + fileColumn + "'. Give fileColumn another name", null);
      }
      Field path = new Field(fileColumn, Type.STRING);
      schema = schema.plus(List.of(path));
      fields.add(StoredField.of(path));
      constantColumns.add(fileColumn);
    }
    boolean plain =
        fileColumn == null
            && !columns.isMapped()
            && !widensTypes
            && files.stream().allMatch(file -> file.deletionVector() == null);
    return ParquetSources.read(
        name,
        new Layout(
            schema,
            fields,
            constantColumns,
            plain ? Layout.Plainness.PLAIN : Layout.Plainness.NOT_PLAIN),
        files.stream().map(file -> stored(file, fileColumn)).toList());
  }

  private StoredFile stored(DataFile file, @Nullable String fileColumn) {
    List<@Nullable Object> constants = new ArrayList<>();
    for (String column : partitionBy) {
      constants.add(partitionValue(file, column));
    }
    if (fileColumn != null) {
      constants.add(file.path());
    }
    return new StoredFile(
        DeltaTables.locate(log.table(), file),
        file.size(),
        file.rows(),
        constants,
        new FileStatistics(file.stats(), columns.fields()),
        deleted(file));
  }

  private @Nullable Object partitionValue(DataFile file, String column) {
    StoredField field = columns.fields().get(columns.schema().indexOf(column));
    for (Map.Entry<String, @Nullable String> entry : file.partitionValues().entrySet()) {
      String text = entry.getValue();
      if (entry.getKey().equalsIgnoreCase(field.name()) && text != null && !text.isEmpty()) {
        try {
          return LogValues.parse(text, field.type());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
          throw log.unreadable(
              "file "
                  + file.path()
                  + " has the partition value '"
                  + text
                  + "' for '"
                  + column
                  + "', which is not a "
                  + field.type(),
              e);
        }
      }
    }
    return null;
  }

  private @Nullable DeletedRows deleted(DataFile file) {
    String descriptor = file.deletionVector();
    try {
      return descriptor == null
          ? null
          : DeletionVector.of(LogJson.parse(descriptor)).in(log.table());
    } catch (IOException e) {
      throw log.unreadable("the deletion vector of " + file.path() + " is damaged", e);
    }
  }
}
