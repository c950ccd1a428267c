package dev.millrace.engine.spark.tune;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.millrace.api.optimize.KeySet;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/**
 * A join's side that has been computed and cached on the executors. A block that is lost is
 * computed again.
 *
 * @param keys the values of each key column, or none if they are too many for the driver
 */
record ComputedSide(Dataset<Row> frame, RDD<?> cache, long rows, long bytes, List<KeySet> keys) {
  private static final int MOST_KEYS = 4_000_000;

  private record Part(long rows, long bytes, List<long[]> keys) implements Serializable {}

  static ComputedSide of(Dataset<Row> side, List<Integer> keyColumns) {
    SparkSession session = side.queryExecution().sparkSession();
    StructType schema = side.schema();
    return SQLExecution.withSQLConfPropagated(
        session,
        () -> {
          JavaRDD<InternalRow> computed = side.queryExecution().toRdd().toJavaRDD();
          JavaRDD<InternalRow> cached =
              computed
                  .mapPartitions(rows -> copies(rows, schema))
                  .persist(StorageLevel.MEMORY_AND_DISK());
          int most = MOST_KEYS / Math.max(1, cached.getNumPartitions());
          List<Part> parts =
              cached
                  .mapPartitions(
                      rows -> List.of(summary(rows, schema, keyColumns, most)).iterator())
                  .collect();
          long bytes = parts.stream().mapToLong(Part::bytes).sum();
          List<KeySet> keys =
              parts.stream().anyMatch(part -> part.rows() > most)
                  ? List.of()
                  : IntStream.range(0, keyColumns.size())
                      .mapToObj(
                          key ->
                              KeySet.of(
                                  parts.stream()
                                      .flatMapToLong(part -> LongStream.of(part.keys().get(key)))
                                      .toArray()))
                      .toList();
          return new ComputedSide(
              session.baseRelationToDataFrame(new Cached(cached.rdd(), schema, bytes, session)),
              cached.rdd(),
              parts.stream().mapToLong(Part::rows).sum(),
              bytes,
              keys);
        });
  }

  private static Iterator<InternalRow> copies(Iterator<InternalRow> rows, StructType schema) {
    UnsafeProjection packed = UnsafeProjection.create(schema);
    return asJava(
        asScala(rows)
            .<InternalRow>map(row -> (row instanceof UnsafeRow ? row : packed.apply(row)).copy()));
  }

  private static Part summary(
      Iterator<InternalRow> rows, StructType schema, List<Integer> columns, int most) {
    List<LongStream.Builder> keys = columns.stream().map(column -> LongStream.builder()).toList();
    long count = 0;
    long bytes = 0;
    while (rows.hasNext()) {
      UnsafeRow row = (UnsafeRow) rows.next();
      count++;
      bytes += row.getSizeInBytes();
      for (int key = 0; key < keys.size() && count <= most; key++) {
        int column = columns.get(key);
        if (row.get(column, schema.fields()[column].dataType()) instanceof Number value) {
          keys.get(key).add(value.longValue());
        }
      }
    }
    return new Part(
        count,
        bytes,
        count > most ? List.of() : keys.stream().map(values -> values.build().toArray()).toList());
  }

  /** The rows with their exact size, by which Spark chooses its joins. */
  private static final class Cached extends BaseRelation implements TableScan {
    private final RDD<InternalRow> rows;
    private final StructType schema;
    private final long bytes;
    private final SparkSession session;

    Cached(RDD<InternalRow> rows, StructType schema, long bytes, SparkSession session) {
      this.rows = rows;
      this.schema = schema;
      this.bytes = bytes;
      this.session = session;
    }

    @Override
    public SQLContext sqlContext() {
      return session.sqlContext();
    }

    @Override
    public StructType schema() {
      return schema;
    }

    @Override
    public long sizeInBytes() {
      return bytes;
    }

    @Override
    public boolean needConversion() {
      return false;
    }

    // Without conversion, Spark expects its internal rows under this type.
    @SuppressWarnings("unchecked")
    @Override
    public RDD<Row> buildScan() {
      return (RDD<Row>) (RDD<?>) rows;
    }
  }
}
