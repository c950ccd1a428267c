package dev.millrace.engine.spark.delta.internals;

import dev.millrace.api.MillraceException;
import dev.millrace.engine.spark.failure.WriteFailures;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaTimeTravelSpec;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.CloneDeltaSource;
import org.apache.spark.sql.delta.commands.CloneTableCommand;
import org.apache.spark.sql.delta.commands.DeltaOptimizeContext;
import org.apache.spark.sql.delta.commands.OptimizeExecutor;
import org.apache.spark.sql.delta.commands.VacuumCommand;
import org.apache.spark.util.SystemClock;
import scala.Option;

/** Delta's own commands on a table. None goes through SQL, where a path would need quoting. */
public final class Upkeep {
  private final SparkSession session;
  private final TableSnapshot table;
  private final DeltaLog log;

  public Upkeep(SparkSession session, TableSnapshot table) {
    if (!table.exists()) {
      throw new MillraceException(
          "There is no Delta table at " + WriteFailures.display(table.location));
    }
    this.session = session;
    this.table = table;
    this.log = table.log;
  }

  public Layout layoutAt(long version) {
    Snapshot earlier = at(version).initialSnapshot();
    return new Layout(earlier.metadata(), earlier.protocol());
  }

  public long cloneTo(long version, TableSnapshot target, Map<String, String> properties) {
    Transaction first = new Transaction(target);
    Path folder = first.deltaLog().dataPath();
    new CloneTableCommand(
            new CloneDeltaSource(at(version)),
            new TableIdentifier(folder.toString(), Option.apply("delta")),
            ScalaCollections.map(properties),
            folder)
        .handleClone(session, first, first.deltaLog(), Option.empty());
    return 0;
  }

  public long optimize() {
    DeltaOptimizeContext defaults =
        new DeltaOptimizeContext(
            Option.empty(), Option.empty(), Option.empty(), Option.empty(), false);
    new OptimizeExecutor(
            session,
            log.unsafeVolatileSnapshot(),
            Option.empty(),
            ScalaCollections.seq(List.of()),
            ScalaCollections.seq(List.of()),
            false,
            defaults)
        .optimize();
    return version();
  }

  /**
   * Delta says which files are unused, and cannot be told to spare some, so they are deleted here.
   */
  public long vacuum(Set<URI> keep) throws IOException {
    FileSystem files = table.fileSystem();
    Set<String> kept = new HashSet<>();
    for (URI file : keep) {
      kept.add(identity(new Path(file)));
    }
    List<Row> unused =
        VacuumCommand.gc(
                session,
                table(Option.empty()),
                true,
                Option.empty(),
                Option.empty(),
                Option.empty(),
                ScalaCollections.map(Map.of()),
                new SystemClock())
            .collectAsList();
    long deleted = 0;
    for (Row row : unused) {
      Path file = new Path(row.getString(0));
      if (!kept.contains(identity(file))
          && files.getFileStatus(file).isFile()
          && files.delete(file, false)) {
        deleted++;
      }
    }
    return deleted;
  }

  /** A branch may have reached a local file by another name, through a link. */
  private static String identity(Path file) throws IOException {
    URI uri = file.toUri();
    return "file".equals(uri.getScheme())
        ? new File(uri.getPath()).getCanonicalPath()
        : uri.getAuthority() + uri.getPath();
  }

  private long version() {
    return log.update(false, Option.empty(), Option.empty()).version();
  }

  private DeltaTableV2 at(long version) {
    return table(
        Option.apply(
            new DeltaTimeTravelSpec(
                Option.empty(), Option.apply(version), Option.apply("millrace"), false)));
  }

  private DeltaTableV2 table(Option<DeltaTimeTravelSpec> version) {
    return DeltaTableV2.apply(
        session,
        log.dataPath(),
        Option.empty(),
        Option.empty(),
        ScalaCollections.map(Map.of()),
        version);
  }
}
