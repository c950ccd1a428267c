package dev.millrace.examples.duckdb;

import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.duckdb.DuckDBConnection;

/** One in-memory database. Each call has its own connection, so that calls can run side by side. */
final class DuckDbEngine implements Engine<Void> {
  private final Database database;
  private final Tables tables;
  private final ExecutorService queries = Executors.newCachedThreadPool();

  DuckDbEngine(Map<String, String> settings) {
    this.database = Database.open(settings);
    this.tables = new Tables(database);
  }

  @Override
  public BatchReader rows(Plan plan) {
    Query query = PlanSql.translate(plan, tables::nameOf);
    try (DuckDBConnection connection = database.connect();
        PreparedStatement statement = connection.prepareStatement(query.sql())) {
      for (int i = 0; i < query.parameters().size(); i++) {
        statement.setObject(i + 1, query.parameters().get(i));
      }
      try (ResultSet rows = execute(statement)) {
        return BatchReader.of(SqlTypes.read(rows, plan.schema()));
      }
    } catch (SQLException failure) {
      throw SqlErrors.translate(failure, query);
    }
  }

  /** The driver ignores interrupts, so the query runs elsewhere while this thread waits. */
  private ResultSet execute(PreparedStatement statement) throws SQLException {
    Future<ResultSet> result = queries.submit(() -> statement.executeQuery());
    try {
      return result.get();
    } catch (InterruptedException interrupted) {
      // A cancellation that comes before the query has started is lost, so it is repeated.
      while (!result.isDone()) {
        statement.cancel();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted; DuckDB's query was cancelled");
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof SQLException cause ? cause : new SQLException(failed);
    }
  }

  @Override
  public void close() {
    queries.shutdown();
    database.close();
  }
}
