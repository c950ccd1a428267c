package dev.millrace.engine.spark.delta.internals;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.TableChange;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.VersionChecksum;
import org.apache.spark.sql.delta.actions.SetTransaction;
import org.apache.spark.sql.delta.skipping.clustering.ClusteredTableUtils;
import org.apache.spark.sql.delta.skipping.clustering.ClusteringColumnInfo;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** A table as it was when its log was read, and the way to its next version. */
public final class TableSnapshot {
  final URI location;
  final DeltaLog log;
  final Snapshot snapshot;

  /** Reads the log. The table need not exist. */
  public TableSnapshot(SparkSession session, URI location) {
    // Delta's cached log may be that of a table which has since been deleted and made again.
    DeltaLog.invalidateCache(session, new Path(location));
    this.location = location;
    this.log = DeltaLog.forTable(session, new Path(location));
    this.snapshot = log.unsafeVolatileSnapshot();
  }

  public long version() {
    return snapshot.version();
  }

  public boolean exists() {
    return version() != Materializer.NO_TABLE;
  }

  public Path folder() {
    return log.dataPath();
  }

  public FileSystem fileSystem() throws IOException {
    return folder().getFileSystem(log.newDeltaHadoopConf());
  }

  public Layout layout() {
    return new Layout(snapshot.metadata(), snapshot.protocol());
  }

  /** The {@linkplain TableChange#layout text} that gives the table this layout, if it lacks it. */
  public @Nullable String changeTo(Layout wanted) throws IOException {
    return exists()
            && wanted.metadata.equals(snapshot.metadata())
            && wanted.protocol.equals(snapshot.protocol())
        ? null
        : wanted.json();
  }

  public boolean isClustered() {
    return exists() && ClusteredTableUtils.isSupported(snapshot.protocol());
  }

  /** Of a clustered table, as SQL names them. */
  public List<String> clusteringColumns() {
    return asJava(ClusteringColumnInfo.extractLogicalNames(snapshot));
  }

  public long lastCommit() {
    if (!exists()) {
      return Materializer.NO_TABLE;
    }
    Seq<SetTransaction> all =
        snapshot
            .checksumOpt()
            .flatMap(VersionChecksum::setTransactions)
            .getOrElse(snapshot::setTransactions);
    return asJava(all).stream()
        .filter(last -> last.appId().equals(Transaction.APPLICATION))
        .mapToLong(SetTransaction::version)
        .findFirst()
        .orElse(Materializer.NO_TABLE);
  }

  /** Runs the checks that Delta makes before it commits. */
  public void check(TableChange change) throws IOException {
    new Transaction(this).check(change);
  }

  public long commit(TableChange change) throws IOException {
    return new Transaction(this).commit(change);
  }
}
