package dev.millrace.engine.spark;

import dev.millrace.api.optimize.Estimate;
import dev.millrace.api.optimize.FileSkipping;
import dev.millrace.api.optimize.Optimizer;
import dev.millrace.api.plan.Plan;
import dev.millrace.engine.spark.scan.Scans;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.translate.PlanTranslator;
import dev.millrace.engine.spark.tune.JoinStaging;
import dev.millrace.engine.spark.tune.QuerySettings;
import dev.millrace.engine.spark.tune.Sizes;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.storage.StorageLevel;

/** Makes Spark's frames from plans, and keeps the rows that they have computed ahead. */
final class SparkQueries {
  private final Sessions sessions;
  private final Sizes sizes = new Sizes();
  private final List<RDD<?>> kept = new CopyOnWriteArrayList<>();

  SparkQueries(Sessions sessions) {
    this.sessions = sessions;
  }

  /** A frame for a user's code, which has the transform's session and computes nothing ahead. */
  Dataset<Row> lazy(Plan plan) {
    SparkSession session = sessions.current();
    return translate(optimized(plan), session, leaf -> open(leaf, session, 0), false);
  }

  /** A frame that is about to be evaluated as it is. */
  Dataset<Row> tuned(Plan plan) {
    return sized(
        JoinStaging.stage(optimized(plan), sizes, sessions.current(), this::sized, kept::add));
  }

  /** Computes the plan's rows now, and keeps them until {@link #release}. */
  Plan retained(Plan plan) {
    Dataset<Row> rows = checkpoint(tuned(plan), false);
    QueryExecution query = rows.queryExecution();
    long count =
        SQLExecution.withSQLConfPropagated(
            query.sparkSession(), () -> ((LogicalRDD) query.logical()).rdd().count());
    return sizes.hold(
        rows,
        plan.schema(),
        new Estimate((double) count, (double) Math.max(1, count)),
        count * rows.schema().defaultSize());
  }

  void release() {
    kept.stream().filter(rows -> !rows.context().isStopped()).forEach(rows -> rows.unpersist(true));
    kept.clear();
  }

  private Plan optimized(Plan plan) {
    return FileSkipping.apply(Optimizer.optimize(plan, sizes.estimator()));
  }

  private Dataset<Row> sized(Plan plan) {
    QuerySettings settings = QuerySettings.of(plan, sizes, sessions.current());
    SparkSession session = settings.applyTo(sessions.current());
    long smallRows = QuerySettings.smallRows(session);
    return translate(plan, session, leaf -> open(leaf, session, smallRows), settings.isSmall());
  }

  private Dataset<Row> translate(
      Plan plan, SparkSession session, Function<Plan, Dataset<Row>> leaves, boolean inOneTask) {
    return PlanTranslator.translate(
        plan, session, leaves, rows -> checkpoint(rows, true), inOneTask);
  }

  /** A frame runs with the settings of its session, so one that was made elsewhere moves over. */
  private static Dataset<Row> open(Plan leaf, SparkSession session, long smallRows) {
    return leaf instanceof Plan.Held held
        ? org.apache.spark.sql.classic.Dataset.ofRows(
            session, ((Dataset<?>) held.frame()).queryExecution().commandExecuted())
        : Scans.read(((Plan.Scan) leaf).source(), session, smallRows);
  }

  /** A cache would not do: Spark computes a lost block again, and may then get other rows. */
  private Dataset<Row> checkpoint(Dataset<Row> rows, boolean eager) {
    if (sessions.current().sparkContext().getCheckpointDir().isDefined()) {
      return rows.checkpoint(true);
    }
    boolean local = sessions.current().sparkContext().isLocal();
    Dataset<Row> checkpoint =
        rows.localCheckpoint(
            eager, local ? StorageLevel.MEMORY_AND_DISK() : StorageLevel.MEMORY_AND_DISK_2());
    kept.add(((LogicalRDD) checkpoint.queryExecution().logical()).rdd());
    return checkpoint;
  }
}
