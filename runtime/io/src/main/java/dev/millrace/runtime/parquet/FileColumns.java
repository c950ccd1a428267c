package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.storage.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * What one Parquet file's footer tells of its columns. One whose type has no counterpart is binary.
 */
public final class FileColumns {
  private final Location.Entry file;
  private final Schema schema;
  private final Map<Integer, String> problems = new HashMap<>();

  /** The names of the columns whose statistics show a value. */
  private final Set<String> filled = new HashSet<>();

  public FileColumns(Location.Entry file) {
    this.file = file;
    Footer footer = Footer.read(file.location());
    List<Field> fields = new ArrayList<>();
    for (var stored : footer.columns().getFields()) {
      try {
        fields.add(new Field(stored.getName(), StoredTypes.of(stored)));
      } catch (MillraceException e) {
        problems.put(fields.size(), String.valueOf(e.getMessage()));
        fields.add(new Field(stored.getName(), Type.BINARY));
      }
    }
    try {
      this.schema = new Schema(fields);
    } catch (MillraceException e) {
      throw Footer.unreadable(file.location(), e);
    }
    for (BlockMetaData group : footer.rowGroups()) {
      group.getColumns().stream()
          .filter(FileColumns::showsValue)
          .forEach(chunk -> filled.add(chunk.getPath().toArray()[0]));
    }
  }

  private static boolean showsValue(ColumnChunkMetaData chunk) {
    Statistics<?> statistics = chunk.getStatistics();
    return statistics != null && statistics.hasNonNullValue() && !isNaN(statistics.genericGetMin());
  }

  private static boolean isNaN(Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }

  public Location location() {
    return file.location();
  }

  public Schema schema() {
    return schema;
  }

  public Type type(String column) {
    return schema.type(schema.indexOf(column));
  }

  /** Why the column cannot be read, if it cannot. */
  public Optional<String> problem(String column) {
    return Optional.ofNullable(problems.get(schema.indexOf(column)));
  }

  /**
   * Whether the column holds only nulls and NaN. Without statistics, this reads up to its first
   * value.
   */
  public boolean isEmpty(String column) {
    Field field = schema.field(schema.indexOf(column));
    if (filled.contains(field.name()) || problem(column).isPresent()) {
      return false;
    }
    Source source =
        ParquetSources.read(
            column,
            new Schema(List.of(field)),
            List.of(file),
            List.of(),
            entry -> List.of(),
            name -> true);
    try (BatchReader batches = source.read()) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int row = 0; row < batch.rows(); row++) {
          Object value = batch.column(0).get(row);
          if (value != null && !isNaN(value)) {
            return false;
          }
        }
      }
      return true;
    } catch (MillraceException e) {
      // A scan that wants the column reports this.
      return false;
    }
  }
}
