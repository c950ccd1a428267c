package dev.millrace.engine.spark.scan;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Product;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * Spark's Parquet reader, which skips row groups and pages only by filters that Parquet judges as
 * Spark does. Spark applies every filter to the rows afterwards.
 */
final class ExactParquetFormat extends ParquetFileFormat {
  private static final int NANOS_IN_A_MILLISECOND = 1_000_000;

  @Override
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession session,
      StructType columns,
      StructType partitions,
      StructType wanted,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration configuration) {
    Seq<Filter> exact =
        asScala(asJava(filters).stream().filter(ExactParquetFormat::isExact).toList()).toList();
    return super.buildReaderWithPartitionValues(
        session, columns, partitions, wanted, exact, options, configuration);
  }

  /** Looks at each constant in a filter. */
  private static boolean isExact(@Nullable Object part) {
    if (part instanceof Product filter) {
      return IntStream.range(0, filter.productArity())
          .allMatch(i -> isExact(filter.productElement(i)));
    }
    if (part instanceof Object[] choices) {
      return Arrays.stream(choices).allMatch(ExactParquetFormat::isExact);
    }
    // Bounds may leave NaN out, which Spark takes as the largest value, and a dictionary tells -0.0
    // from 0.0. For a file in milliseconds, Spark cuts a timestamp to that unit.
    return !(part instanceof Double || part instanceof Float)
        && nanos(part) % NANOS_IN_A_MILLISECOND == 0;
  }

  // Only the fraction matters.
  @SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaLocalDateTimeGetNano"})
  private static int nanos(@Nullable Object value) {
    if (value instanceof Timestamp time) {
      return time.getNanos();
    }
    if (value instanceof Instant time) {
      return time.getNano();
    }
    return value instanceof LocalDateTime time ? time.getNano() : 0;
  }
}
