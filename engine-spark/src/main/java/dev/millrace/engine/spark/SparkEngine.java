package dev.millrace.engine.spark;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableCatalog;
import dev.millrace.engine.spark.catalog.SparkCatalog;
import dev.millrace.engine.spark.delta.DeltaMaterializer;
import dev.millrace.engine.spark.outline.EvaluatedPlans;
import dev.millrace.engine.spark.outline.HiddenInputs;
import dev.millrace.engine.spark.outline.Outline;
import dev.millrace.engine.spark.scan.Scans;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.translate.PlanTranslator;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.storage.StorageLevel;

/** Runs plans and native transforms on Spark. Closing it leaves Spark itself running. */
final class SparkEngine implements Engine<Dataset<Row>> {
  private final Sessions sessions;
  private final Materializer materializer;
  private final List<RDD<?>> retained = new CopyOnWriteArrayList<>();

  private SparkEngine(Sessions sessions) {
    this.sessions = sessions;
    this.materializer = new DeltaMaterializer(sessions, this::translateToStore);
  }

  static Engine<?> open(EngineRequest request) {
    return new SparkEngine(Sessions.open(request));
  }

  @Override
  public BatchReader rows(Plan plan) {
    return sessions.run(() -> ResultReader.open(translate(plan), plan, sessions));
  }

  @Override
  public Plan retain(Plan plan) {
    if (plan instanceof Plan.Scan scan && Scans.isCheapToRepeat(scan.source())) {
      return plan;
    }
    return sessions.run(() -> new Plan.Held(checkpoint(translate(plan)), plan.schema()));
  }

  /** A cache would not do: Spark computes a lost block again, and may then get other rows. */
  private Dataset<Row> checkpoint(Dataset<Row> rows) {
    if (sessions.current().sparkContext().getCheckpointDir().isDefined()) {
      return rows.checkpoint(true);
    }
    boolean local = sessions.current().sparkContext().isLocal();
    Dataset<Row> kept =
        rows.localCheckpoint(
            true, local ? StorageLevel.MEMORY_AND_DISK() : StorageLevel.MEMORY_AND_DISK_2());
    retained.add(((LogicalRDD) kept.queryExecution().logical()).rdd());
    return kept;
  }

  @Override
  public Dataset<Row> evaluate(Plan plan) {
    return sessions.run(() -> EvaluatedPlans.mark(translate(plan), plan));
  }

  @Override
  public Plan outline(Dataset<Row> frame) {
    return Outline.of(frame.queryExecution().analyzed());
  }

  @Override
  public Optional<String> hiddenInput(Dataset<Row> frame) {
    return HiddenInputs.of(frame.queryExecution().analyzed());
  }

  @Override
  public Schema schema(Dataset<Row> frame) {
    return SparkTypes.fromSpark(frame.schema());
  }

  @Override
  public Optional<Materializer> materializer() {
    return Optional.of(materializer);
  }

  @Override
  public Optional<TableCatalog> catalog() {
    return Optional.of(new SparkCatalog(sessions, this));
  }

  @Override
  public <T> Optional<T> resource(Class<T> type) {
    return Stream.of(sessions.current(), sessions.current().sparkContext())
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }

  @Override
  public <T> T within(String transform, Callable<T> work) throws Exception {
    return sessions.within(transform, work);
  }

  /** Spark spreads a local relation over all cores, and each would write a file of a few rows. */
  private Dataset<Row> translateToStore(Plan plan) {
    Plan leaf = plan;
    while (leaf instanceof Plan.Project || leaf instanceof Plan.Filter) {
      leaf = leaf.inputs().get(0);
    }
    Dataset<Row> rows = translate(plan);
    return leaf instanceof Plan.Scan scan && Scans.isLocal(scan.source()) ? rows.coalesce(1) : rows;
  }

  private Dataset<Row> translate(Plan plan) {
    SparkSession session = sessions.current();
    return PlanTranslator.translate(
        plan,
        session,
        leaf ->
            leaf instanceof Plan.Held held
                ? adopt((Dataset<?>) held.frame(), session)
                : Scans.read(((Plan.Scan) leaf).source(), session),
        this::checkpoint);
  }

  /** A frame runs with the settings of its session, so one that was made elsewhere moves over. */
  private static Dataset<Row> adopt(Dataset<?> frame, SparkSession session) {
    return org.apache.spark.sql.classic.Dataset.ofRows(
        session, frame.queryExecution().commandExecuted());
  }

  @Override
  public void close() {
    retained.stream()
        .filter(rows -> !rows.context().isStopped())
        .forEach(rows -> rows.unpersist(false));
    retained.clear();
    sessions.close();
  }
}
