package dev.millrace.engine.spark.scan;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.ParquetFiles;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.spark.value.SparkTypes;
import dev.millrace.engine.spark.value.SparkValues;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A source as a Dataset. The runtime has resolved it, so Spark lists no folder and reads no log.
 */
public final class Scans {
  // Spark evaluates a local relation on the driver, row by row, and carries it in the plan.
  private static final int MOST_LOCAL_ROWS = 2_000;

  // The driver reads the footers of files that it splits.
  private static final int MOST_FOOTERS = 256;

  private Scans() {}

  /** Parquet files with fewer than {@code smallRows} rows each are read through their splits. */
  public static Dataset<Row> read(Source source, SparkSession session, long smallRows) {
    if (source instanceof HeldSource held) {
      return org.apache.spark.sql.classic.Dataset.ofRows(
          session, ((Dataset<?>) held.rows().frame()).queryExecution().analyzed());
    }
    if (isLocal(source)) {
      return local(source, session);
    }
    Optional<ParquetFiles> files = source.parquetFiles();
    if (files.filter(known -> known.files().isEmpty()).isPresent()) {
      // Spark drops the parts of a plan that it sees to be empty.
      return local(source, session);
    }
    if (files.isPresent() && !areSmall(files.get(), source, smallRows)) {
      return ParquetIndex.of(files.get(), source.schema())
          .read(SparkTypes.toSpark(source.schema()), session);
    }
    return session
        .baseRelationToDataFrame(new SplitRelation(source, session))
        .toDF(source.schema().names().toArray(String[]::new));
  }

  /** Whether the source's rows become part of the plan. */
  public static boolean isLocal(Source source) {
    return source instanceof MemorySource memory && memory.rowCount() <= MOST_LOCAL_ROWS;
  }

  /** Whether reading the source again costs no more than reading a copy of it. */
  public static boolean isCheapToRepeat(Source source) {
    return source instanceof MemorySource
        || source instanceof HeldSource
        || source.parquetFiles().isPresent();
  }

  private static Dataset<Row> local(Source source, SparkSession session) {
    List<InternalRow> rows =
        source.read().toRows().stream()
            .map(row -> SparkValues.toRow(row, source.schema().fields()))
            .toList();
    List<Attribute> columns =
        List.copyOf(
            CollectionConverters.asJava(
                DataTypeUtils.toAttributes(SparkTypes.toSpark(source.schema()))));
    return org.apache.spark.sql.classic.Dataset.ofRows(
        session,
        new LocalRelation(
            CollectionConverters.asScala(columns).toList(),
            CollectionConverters.asScala(rows).toList(),
            false,
            Option.empty()));
  }

  /** Spark's reader takes milliseconds to set up for each query, and again for each file. */
  private static boolean areSmall(ParquetFiles files, Source source, long smallRows) {
    int count = files.files().size();
    return count <= MOST_FOOTERS
        && Estimate.of(source).rows() < (double) smallRows * Math.max(1, count);
  }
}
