package dev.millrace.engine.spark.delta.internals;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.api.batch.Micros;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.spark.sql.delta.stats.StatisticsCollection$;
import org.jspecify.annotations.Nullable;

/**
 * A file's statistics for the Delta log, taken from its Parquet footer. Delta would work them out a
 * second time, row by row, with code that it compiles for each write.
 */
final class FooterStatistics {
  // Delta's own limits.
  private static final int MOST_COLUMNS = 32;
  private static final int LONGEST_TEXT = 32;
  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

  private final ObjectNode json = JsonNodeFactory.instance.objectNode();

  private boolean lacksABound;

  private FooterStatistics() {}

  /** A table may ask for statistics of other columns than the first ones. */
  static int mostColumns(Map<String, String> properties) {
    return properties.containsKey("delta.dataSkippingNumIndexedCols")
            || properties.containsKey("delta.dataSkippingStatsColumns")
        ? Integer.MAX_VALUE
        : MOST_COLUMNS;
  }

  static String of(ParquetMetadata footer, int mostColumns) {
    FooterStatistics file = new FooterStatistics();
    List<BlockMetaData> groups = footer.getBlocks();
    file.json.put("numRecords", groups.stream().mapToLong(BlockMetaData::getRowCount).sum());
    MessageType schema = footer.getFileMetaData().getSchema();
    int described = 0;
    for (int column = 0;
        !groups.isEmpty() && column < schema.getColumns().size() && described < mostColumns;
        column++) {
      if (schema.getColumns().get(column).getMaxRepetitionLevel() == 0) {
        file.describe(groups, column);
        described++;
      }
    }
    if (file.lacksABound) {
      // Where a file has bounds for some columns only, delta-rs finds no rows by the others.
      file.json.remove(List.of("minValues", "maxValues"));
    }
    return file.json.toString();
  }

  private void describe(List<BlockMetaData> groups, int column) {
    List<String> path = groups.get(0).getColumns().get(column).getPath().toList();
    Statistics<?> all =
        Statistics.createStats(groups.get(0).getColumns().get(column).getPrimitiveType());
    boolean bounded = true;
    for (BlockMetaData group : groups) {
      Statistics<?> part = group.getColumns().get(column).getStatistics();
      if (!part.isNumNullsSet()) {
        lacksABound = true;
        return;
      }
      bounded &= part.hasNonNullValue() || part.getNumNulls() == group.getRowCount();
      all.mergeStatistics(part);
    }
    long rows = groups.stream().mapToLong(BlockMetaData::getRowCount).sum();
    if (all.getNumNulls() < rows && isBoundedByDelta(all.type())) {
      LogicalTypeAnnotation type = all.type().getLogicalTypeAnnotation();
      JsonNode min = bounded ? bound(all.genericGetMin(), type, false) : null;
      JsonNode max = bounded ? bound(all.genericGetMax(), type, true) : null;
      if (min == null || max == null) {
        lacksABound = true;
      } else {
        put("minValues", path, min);
        put("maxValues", path, max);
      }
    }
    put("nullCount", path, LongNode.valueOf(all.getNumNulls()));
  }

  /** All types are but boolean and binary. */
  private static boolean isBoundedByDelta(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> false;
      case BINARY -> type.getLogicalTypeAnnotation() != null;
      default -> true;
    };
  }

  private void put(String section, List<String> path, JsonNode value) {
    ObjectNode parent = json.withObjectProperty(section);
    for (String struct : path.subList(0, path.size() - 1)) {
      parent = parent.withObjectProperty(struct);
    }
    parent.set(path.get(path.size() - 1), value);
  }

  private static @Nullable JsonNode bound(
      Object value, @Nullable LogicalTypeAnnotation type, boolean upper) {
    if (type instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      BigInteger unscaled =
          value instanceof Binary bytes
              ? new BigInteger(bytes.getBytes())
              : BigInteger.valueOf(((Number) value).longValue());
      return DecimalNode.valueOf(new BigDecimal(unscaled, decimal.getScale()));
    }
    if (type instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      LocalDate date = LocalDate.ofEpochDay((Integer) value);
      return dated(date.getYear(), date.toString());
    }
    if (type instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      // The protocol cuts both bounds to milliseconds, and readers allow for that.
      LocalDateTime time = Micros.toDateTime((Long) value);
      return timestamp.getUnit() != LogicalTypeAnnotation.TimeUnit.MICROS
          ? null
          : dated(
              time.getYear(), MILLISECONDS.format(time) + (timestamp.isAdjustedToUTC() ? "Z" : ""));
    }
    if (type instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation) {
      return text((Binary) value, upper);
    }
    if (value instanceof Float || value instanceof Double) {
      double number = ((Number) value).doubleValue();
      // An infinity is written as a text, as Spark writes it.
      return Double.isNaN(number) ? null : DoubleNode.valueOf(number);
    }
    return value instanceof Number number ? LongNode.valueOf(number.longValue()) : null;
  }

  /** Readers disagree on how other years are written. */
  private static @Nullable JsonNode dated(int year, String text) {
    return year >= 1 && year <= 9999 ? TextNode.valueOf(text) : null;
  }

  private static @Nullable JsonNode text(Binary value, boolean upper) {
    String text = value.toStringUsingUTF8();
    if (!Arrays.equals(text.getBytes(UTF_8), value.getBytes())) {
      return null;
    }
    return TextNode.valueOf(
        upper
            ? StatisticsCollection$.MODULE$.truncateMaxStringAgg(LONGEST_TEXT, text)
            : StatisticsCollection$.MODULE$.truncateMinStringAgg(LONGEST_TEXT, text));
  }
}
