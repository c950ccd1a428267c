package dev.millrace.engine.spark.delta;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.delta.internals.DeltaSessions;
import dev.millrace.engine.spark.delta.internals.Layout;
import dev.millrace.engine.spark.delta.internals.TableSnapshot;
import dev.millrace.engine.spark.delta.internals.Upkeep;
import dev.millrace.engine.spark.failure.WriteFailures;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.session.Warmup;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** Writes Delta tables with delta-spark. */
public final class DeltaMaterializer implements Materializer {
  private final Sessions sessions;
  private final Function<Plan, Dataset<Row>> translator;

  /** What was last read of each table that awaits a commit, which need not read it again. */
  private final Map<URI, TableSnapshot> lastRead = new ConcurrentHashMap<>();

  private @Nullable SparkSession deltaSession;

  public DeltaMaterializer(Sessions sessions, Function<Plan, Dataset<Row>> translator) {
    this.sessions = sessions;
    this.translator = translator;
  }

  @Override
  public StagedWrite stage(Plan rows, WriteTarget target) {
    StorableRows.check(rows.schema(), target);
    Dataset<Row> data =
        sessions.run(() -> StorableRows.guard(translator.apply(rows), rows.schema(), target));
    return on(
        target.table(),
        () ->
            StagedFiles.write(
                this,
                readAndKeep(target.table(), target.expectedVersion()),
                rows.schema(),
                target,
                data));
  }

  @Override
  public @Nullable String layoutAt(URI table, long version) {
    return on(
            table,
            () -> {
              TableSnapshot latest = new TableSnapshot(session(), table);
              Layout earlier = new Upkeep(session(), latest).layoutAt(version);
              return Optional.ofNullable(
                  latest.changeTo(TableLayout.restored(earlier, latest.layout())));
            })
        .orElse(null);
  }

  @Override
  public @Nullable String layoutWith(URI table, Descriptions descriptions) {
    return on(
            table,
            () -> {
              TableSnapshot latest = new TableSnapshot(session(), table);
              return Optional.ofNullable(
                  latest.changeTo(TableLayout.described(latest.layout(), descriptions)));
            })
        .orElse(null);
  }

  @Override
  public void check(URI table, TableChange change) {
    on(
        table,
        () -> {
          TableSnapshot before = before(table, change);
          TableRules.requireTracking(before, change, table);
          before.check(change);
          return change;
        });
  }

  @Override
  public long commit(URI table, TableChange change) {
    try {
      return on(table, () -> before(table, change).commit(change));
    } finally {
      lastRead.remove(table);
    }
  }

  @Override
  public long lastCommit(URI table) {
    return on(table, () -> new TableSnapshot(session(), table).lastCommit());
  }

  private TableSnapshot before(URI table, TableChange change) {
    TableSnapshot earlier = lastRead.get(table);
    return earlier != null && earlier.version() == change.expectedVersion()
        ? earlier
        : readAndKeep(table, change.expectedVersion());
  }

  private TableSnapshot readAndKeep(URI table, long expectedVersion) {
    TableSnapshot read = read(table, expectedVersion);
    lastRead.put(table, read);
    return read;
  }

  private TableSnapshot read(URI table, long expectedVersion) {
    TableSnapshot read = new TableSnapshot(session(), table);
    if (read.version() != expectedVersion) {
      throw WriteFailures.movedOn(table, expectedVersion);
    }
    return read;
  }

  private Upkeep upkeep(URI table) {
    return new Upkeep(session(), new TableSnapshot(session(), table));
  }

  @Override
  public void shallowClone(URI source, long version, URI target, Map<String, String> properties) {
    on(target, () -> upkeep(source).cloneTo(version, read(target, NO_TABLE), properties));
  }

  @Override
  public void optimize(URI location) {
    on(location, () -> upkeep(location).optimize());
  }

  @Override
  public long vacuum(URI location, Set<URI> keep) {
    return on(location, () -> upkeep(location).vacuum(keep));
  }

  /** Runs work on a table where Delta finds its session and settings. */
  <T> T on(URI table, Callable<T> work) {
    try {
      return sessions.run(session(), work);
    } catch (RuntimeException e) {
      throw WriteFailures.explain(table, e);
    }
  }

  private synchronized SparkSession session() {
    if (deltaSession == null) {
      SparkSession shared = sessions.shared();
      SparkSession session = DeltaSessions.copyOf(shared);
      if (sessions.isEmbedded()) {
        // This session's jobs only list files and read the log. Vacuum would start 10,000 tasks.
        String cores = Integer.toString(shared.sparkContext().defaultParallelism());
        session.conf().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", cores);
        session.conf().set("spark.sql.shuffle.partitions", cores);
        // Delta writes checksum files through this class, whose default starts processes.
        session
            .conf()
            .set(
                "spark.sql.streaming.checkpointFileManagerClass",
                "org.apache.spark.sql.execution.streaming.checkpointing.FileSystemBasedCheckpointFileManager");
      }
      deltaSession = session;
      Warmup.beforeCommits();
    }
    return deltaSession;
  }
}
