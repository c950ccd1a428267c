package dev.millrace.engine.spark;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.value.RowBatches;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;

/** Brings a result to the driver a few partitions at a time, so that it need not fit in memory. */
final class ResultReader implements BatchReader {
  private static final int MOST_PARTITIONS_AT_ONCE = 8;
  private static final long MOST_ROWS_AT_ONCE = 100_000;

  private final JavaRDD<Batch> batches;
  private final SparkSession session;
  private final Sessions sessions;
  private final Deque<Batch> fetched = new ArrayDeque<>();
  private int nextPartition;

  private ResultReader(JavaRDD<Batch> batches, SparkSession session, Sessions sessions) {
    this.batches = batches;
    this.session = session;
    this.sessions = sessions;
  }

  static BatchReader open(Dataset<Row> rows, Plan plan, Sessions sessions) {
    Schema schema = plan.schema();
    QueryExecution query = rows.queryExecution();
    return SQLExecution.withSQLConfPropagated(
        query.sparkSession(),
        () -> {
          boolean isFew = plan instanceof Plan.Limit limit && limit.count() <= MOST_ROWS_AT_ONCE;
          if (isFew || query.executedPlan() instanceof LocalTableScanExec) {
            List<Batch> all = new ArrayList<>();
            new RowBatches(Arrays.asList(query.executedPlan().executeCollect()).iterator(), schema)
                .forEachRemaining(all::add);
            return BatchReader.of(all);
          }
          JavaRDD<InternalRow> partitions = query.toRdd().toJavaRDD();
          ResultReader reader =
              new ResultReader(
                  partitions.mapPartitions(part -> new RowBatches(part, schema)),
                  query.sparkSession(),
                  sessions);
          reader.fetch();
          return reader;
        });
  }

  @Override
  public @Nullable Batch next() {
    while (fetched.isEmpty() && nextPartition < batches.getNumPartitions()) {
      sessions.run(() -> SQLExecution.withSQLConfPropagated(session, this::fetch));
    }
    return fetched.poll();
  }

  private Deque<Batch> fetch() {
    int atOnce = Math.min(MOST_PARTITIONS_AT_ONCE, session.sparkContext().defaultParallelism());
    int end = Math.min(nextPartition + atOnce, batches.getNumPartitions());
    for (List<Batch> partition :
        batches.collectPartitions(IntStream.range(nextPartition, end).toArray())) {
      fetched.addAll(partition);
    }
    nextPartition = end;
    return fetched;
  }
}
