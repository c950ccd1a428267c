package dev.millrace.runtime.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceException;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Value ranges from a row group's statistics. parquet-java has already dropped those of faulty
 * writers.
 */
final class ChunkRanges {
  private ChunkRanges() {}

  static ValueRange of(Footer footer, BlockMetaData group, StoredField field) {
    int index = field.indexIn(footer.columns());
    if (index < 0) {
      return ValueRange.only(null);
    }
    ColumnPath path = ColumnPath.get(footer.columns().getFieldName(index));
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (chunk.getPath().equals(path) && chunk.getStatistics() != null) {
        Statistics<?> statistics = chunk.getStatistics();
        long nulls = statistics.isNumNullsSet() ? statistics.getNumNulls() : -1;
        boolean bounded = statistics.hasNonNullValue();
        return new ValueRange(
            bounded
                ? bound(footer, chunk.getPrimitiveType(), field, statistics.genericGetMin())
                : null,
            bounded
                ? bound(footer, chunk.getPrimitiveType(), field, statistics.genericGetMax())
                : null,
            nulls != 0,
            nulls != group.getRowCount());
      }
    }
    return ValueRange.UNKNOWN;
  }

  private static @Nullable Object bound(
      Footer footer, PrimitiveType stored, StoredField field, Object value) {
    // Statistics leave out NaN, which is above every number, and INT96 has no agreed order.
    if (field.type().kind().isFloating()
        || stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return null;
    }
    try {
      Object converted =
          Conversions.of(stored, field, footer.calendar())
              .apply(PhysicalValues.of(stored, value))
              .get(0);
      // A text bound may be cut in the middle of a character.
      return converted instanceof String text
          ? value instanceof Binary bytes ? bytes.getBytes() : text.getBytes(UTF_8)
          : converted;
    } catch (MillraceException | ArithmeticException e) {
      // Reading the column reports this, with the file's name.
      return null;
    }
  }
}
