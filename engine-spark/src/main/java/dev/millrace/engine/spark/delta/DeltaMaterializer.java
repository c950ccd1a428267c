package dev.millrace.engine.spark.delta;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.StagedWrite;
import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.session.Sessions;
import dev.millrace.engine.spark.session.Warmup;
import io.delta.sql.DeltaSparkSessionExtension;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Writes Delta tables with delta-spark. */
public final class DeltaMaterializer implements Materializer {
  private static final Map<String, String> DELTA_SETTINGS =
      Map.of(
          // A commit that finds its version taken fails, and is not tried again on top of the
          // other.
          "maxCommitAttempts",
          "0",
          // A restored file keeps its deletion vector, even if the table takes no new ones.
          "deletionVectors.skipCommitCheck",
          "false",
          // A write is exactly one version.
          "autoCompact.enabled",
          "false",

          // With the table's size and schema in a checksum file, no job has to replay the log.
          "writeChecksumFile.enabled",
          "true",
          "allFilesInCrc.verificationMode.forceOnNonUTC.enabled",
          "false",
          "requiredSparkConfsCheck.enabled",
          "false",
          "vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration",
          "false");

  private final Sessions sessions;
  private final Function<Plan, Dataset<Row>> translator;

  /** What was last read of each table that awaits a commit, which need not read it again. */
  private final Map<URI, Transaction> lastRead = new ConcurrentHashMap<>();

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
                this, read(target.table(), target.expectedVersion()), rows.schema(), target, data));
  }

  @Override
  public @Nullable String layoutAt(URI table, long version) {
    return on(table, () -> Optional.ofNullable(new Upkeep(session(), table).layoutAt(version)))
        .orElse(null);
  }

  @Override
  public void check(URI table, TableChange change) {
    on(
        table,
        () -> {
          begin(table, change).check(change);
          return change;
        });
  }

  @Override
  public long commit(URI table, TableChange change) {
    try {
      return on(table, () -> begin(table, change).commit(change));
    } finally {
      lastRead.remove(table);
    }
  }

  @Override
  public long lastCommit(URI table) {
    return on(table, () -> Transaction.lastCommit(session(), table));
  }

  private Transaction begin(URI table, TableChange change) {
    Transaction earlier = lastRead.get(table);
    return earlier != null && earlier.readVersion() == change.expectedVersion()
        ? earlier.again()
        : read(table, change.expectedVersion());
  }

  private Transaction read(URI table, long expectedVersion) {
    Transaction transaction = Transaction.begin(session(), table, expectedVersion);
    lastRead.put(table, transaction);
    return transaction;
  }

  @Override
  public long amend(
      URI location, long expectedVersion, List<DataFile> remove, Map<String, String> properties) {
    return on(
        location,
        () -> Transaction.begin(session(), location, expectedVersion).amend(remove, properties));
  }

  @Override
  public long restore(URI location, long expectedVersion, long toVersion) {
    return on(location, () -> new Upkeep(session(), location).restore(expectedVersion, toVersion));
  }

  @Override
  public void shallowClone(URI source, long version, URI target, Map<String, String> properties) {
    on(target, () -> new Upkeep(session(), source).cloneTo(version, target, properties));
  }

  @Override
  public void optimize(URI location) {
    on(location, () -> new Upkeep(session(), location).optimize());
  }

  @Override
  public long vacuum(URI location, Set<URI> keep) {
    return on(location, () -> new Upkeep(session(), location).vacuum(keep));
  }

  /** Runs work on a table where Delta finds its session and settings. */
  <T> T on(URI table, Callable<T> work) {
    try {
      return sessions.run(session(), work);
    } catch (RuntimeException e) {
      throw WriteFailures.explain(table, e);
    }
  }

  /** A session with Delta's extension, which one that we were given may lack. */
  private synchronized SparkSession session() {
    if (deltaSession == null) {
      SparkSession shared = sessions.shared();
      SparkSessionExtensions extensions = new SparkSessionExtensions();
      new DeltaSparkSessionExtension().apply(extensions);
      SparkSession session =
          new SparkSession(
              shared.sparkContext(),
              Option.apply(shared.sharedState()),
              Option.empty(),
              extensions,
              shared.conf().getAll(),
              ScalaCollections.map(Map.of()));
      DELTA_SETTINGS.forEach(
          (key, value) -> session.conf().set("spark.databricks.delta." + key, value));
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
