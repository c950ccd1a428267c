package dev.millrace.engine.spark.delta.internals;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.spi.CommitUnknownException;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import dev.millrace.engine.spark.failure.Failures;
import dev.millrace.engine.spark.failure.WriteFailures;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.delta.DeltaConfigs;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.VersionChecksum;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.Protocol;
import org.apache.spark.sql.delta.actions.SetTransaction;
import org.apache.spark.sql.delta.files.DelayedCommitProtocol;
import org.apache.spark.sql.delta.stats.DeltaJobStatisticsTracker;
import org.apache.spark.sql.delta.stats.StatisticsCollection;
import org.apache.spark.sql.delta.util.FileNames;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.util.Either;
import scala.util.Right;

/** One commit to a table, on top of exactly the version that the runtime expects. */
final class Transaction extends OptimisticTransaction {
  static final String APPLICATION = "millrace";
  private static final int CHECKPOINT_INTERVAL_OF_SMALL_TABLES = 100;

  private final URI location;
  private final StageCommitter committer;

  Transaction(TableSnapshot table) {
    super(table.log, Option.empty(), table.snapshot);
    this.location = table.location;
    this.committer =
        new StageCommitter(
            table.folder().toString(), FooterStatistics.mostColumns(table.layout().properties()));
  }

  @Override
  public DelayedCommitProtocol getCommitter(Path outputPath) {
    return committer;
  }

  /** The committer takes the statistics from each file's footer. */
  @Override
  public Tuple2<Option<DeltaJobStatisticsTracker>, Option<StatisticsCollection>>
      getOptionalStatsTrackerAndStatsCollection(
          Seq<Attribute> columns, Path folder, StructType partitions, Dataset<Row> rows) {
    return new Tuple2<>(Option.empty(), Option.empty());
  }

  /**
   * A checksum file lists a small table's files, which spares its readers the log. Delta would
   * start a job to fill a gap in those lists, and leave such a gap at each change of schema.
   */
  @Override
  public Either<String, VersionChecksum> incrementallyDeriveChecksum(
      org.apache.spark.sql.SparkSession session,
      DeltaLog log,
      long version,
      Seq<Action> actions,
      Option<Metadata> metadata,
      Option<Protocol> protocol,
      String operation,
      Option<String> id,
      Either<Snapshot, VersionChecksum> previous,
      boolean needsHistogram,
      boolean listsFiles) {
    return super.incrementallyDeriveChecksum(
        session,
        log,
        version,
        actions,
        metadata,
        protocol,
        operation,
        id,
        version == 0 ? new Right<>(withNoFiles(snapshot().computeChecksum())) : previous,
        needsHistogram,
        version == 0 || checksumListsFiles());
  }

  /**
   * A checkpoint takes Spark jobs, which is seconds, and does little for a table whose files are in
   * its checksum file. An interval that the table's owner has set stays.
   */
  @Override
  public boolean isCheckpointNeeded(long version, Snapshot committed) {
    boolean canWait =
        version % CHECKPOINT_INTERVAL_OF_SMALL_TABLES != 0
            && checksumListsFiles()
            && !metadata().configuration().contains(DeltaConfigs.CHECKPOINT_INTERVAL().key());
    return !canWait && super.isCheckpointNeeded(version, committed);
  }

  private boolean checksumListsFiles() {
    return snapshot().checksumOpt().exists(checksum -> checksum.allFiles().isDefined());
  }

  private static VersionChecksum withNoFiles(VersionChecksum empty) {
    return empty.copy(
        empty.txnId(),
        0,
        0,
        empty.numDeletedRecordsOpt(),
        empty.numDeletionVectorsOpt(),
        1,
        1,
        empty.inCommitTimestampOpt(),
        Option.apply(ScalaCollections.seq(List.of())),
        Option.apply(ScalaCollections.seq(List.of())),
        empty.metadata(),
        empty.protocol(),
        empty.fileSizeHistogram(),
        empty.deletedRecordCountsHistogramOpt(),
        Option.apply(ScalaCollections.seq(List.of())),
        empty.lastManifestCommit());
  }

  /** The files that finished tasks wrote, empty ones too. */
  List<AddFile> writtenFiles() {
    return committer.writtenFiles();
  }

  /** Runs the checks that Delta makes before it commits. The transaction is then used up. */
  void check(TableChange change) throws IOException {
    prepareCommit(actions(change), new LoggedOperation(change.operation()));
  }

  long commit(TableChange change) throws IOException {
    requireLatest();
    Seq<Action> actions = actions(change);
    try {
      return commit(actions, new LoggedOperation(change.operation()));
    } catch (Exception e) {
      return versionIfLanded(e);
    }
  }

  private Seq<Action> actions(TableChange change) throws IOException {
    if (change.layout() != null) {
      adopt(Layout.parse(change.layout()));
    } else if (readVersion() == Materializer.NO_TABLE) {
      throw WriteFailures.cannotWrite(location, "it does not exist.");
    }
    boolean changesData = change.operation() != TableChange.Operation.REWRITE;
    long now = System.currentTimeMillis();
    List<Action> actions = new ArrayList<>();
    actions.add(new SetTransaction(APPLICATION, readVersion() + 1, Option.apply(now)));
    for (DataFile file : change.remove()) {
      actions.add(FileActions.add(file, changesData).removeWithTimestamp(now, changesData));
    }
    change.add().forEach(file -> actions.add(FileActions.add(file, changesData)));
    return ScalaCollections.seq(actions);
  }

  /** Delta completed and checked the layout when it was made, so it is committed as it is. */
  private void adopt(Layout layout) {
    boolean isNew = readVersion() == Materializer.NO_TABLE;
    if (!isNew && !layout.metadata.id().equals(metadata().id())) {
      throw WriteFailures.movedOn(location, readVersion());
    }
    if (isNew || !layout.protocol.equals(protocol())) {
      newProtocol_$eq(Option.apply(layout.protocol));
    }
    newMetadata_$eq(Option.apply(layout.metadata));
  }

  private void requireLatest() {
    Snapshot latest = deltaLog().update(false, Option.empty(), Option.<CatalogTable>empty());
    if (latest.version() != readVersion()
        || (latest.version() >= 0 && !latest.metadata().id().equals(metadata().id()))) {
      throw WriteFailures.movedOn(location, readVersion());
    }
  }

  /** A commit can fail after its file is written, as when the disk has no room for a checkpoint. */
  private long versionIfLanded(Exception failure) {
    long version = readVersion() + 1;
    boolean interrupted = Thread.interrupted() || Failures.isInterruption(failure);
    try {
      Path file = FileNames.unsafeDeltaFile(deltaLog().logPath(), version);
      if (asJava(deltaLog().store().read(file, deltaLog().newDeltaHadoopConf())).stream()
          .anyMatch(line -> line.contains(txnId()))) {
        return version;
      }
    } catch (Exception e) {
      boolean mayBeOnItsWay =
          !"file".equals(location.getScheme())
              && Failures.chain(failure).anyMatch(IOException.class::isInstance);
      if (e instanceof FileNotFoundException && !mayBeOnItsWay) {
        throw Failures.unchecked(failure);
      }
      throw new CommitUnknownException(
          "Cannot tell whether version %s of %s was committed: %s. Run again: the next run reads the table and carries on from there."
              .formatted(version, WriteFailures.display(location), failure.getMessage()),
          failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    throw WriteFailures.movedOn(location, readVersion());
  }
}
