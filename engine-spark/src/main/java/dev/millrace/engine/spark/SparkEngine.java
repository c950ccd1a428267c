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
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs plans and native transforms on Spark. Closing it leaves Spark itself running. */
final class SparkEngine implements Engine<Dataset<Row>> {
  private final Sessions sessions;
  private final Materializer materializer;
  private final SparkQueries queries;

  private SparkEngine(Sessions sessions) {
    this.sessions = sessions;
    this.queries = new SparkQueries(sessions);
    this.materializer = new DeltaMaterializer(sessions, this::translateToStore);
  }

  static Engine<?> open(EngineRequest request) {
    return new SparkEngine(Sessions.open(request));
  }

  @Override
  public BatchReader rows(Plan plan) {
    return sessions.run(() -> ResultReader.open(queries.tuned(plan), plan, sessions));
  }

  @Override
  public Plan retain(Plan plan) {
    if (plan instanceof Plan.Scan scan && Scans.isCheapToRepeat(scan.source())) {
      return plan;
    }
    return sessions.run(() -> queries.retained(plan));
  }

  @Override
  public Dataset<Row> evaluate(Plan plan) {
    return sessions.run(() -> EvaluatedPlans.mark(queries.lazy(plan), plan));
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
    Dataset<Row> rows = queries.tuned(plan);
    return leaf instanceof Plan.Scan scan && Scans.isLocal(scan.source()) ? rows.coalesce(1) : rows;
  }

  @Override
  public void close() {
    queries.release();
    sessions.close();
  }
}
