package dev.millrace.runtime;

import dev.millrace.runtime.storage.Location;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/**
 * Someone else who works on a project's tables, with plain Spark and Delta. Spark must have been
 * started by a run.
 */
public record Outsider(TestProject project) {
  public static SparkSession spark() {
    SparkSession session = SparkSession.getDefaultSession().get().newSession();
    session.conf().set("spark.databricks.delta.retentionDurationCheck.enabled", "false");
    session.conf().set("spark.databricks.delta.snapshotPartitions", "1");
    session.conf().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", "1");
    session.conf().set("spark.sql.shuffle.partitions", "1");
    session.conf().set("spark.sql.artifact.isolation.enabled", "false");
    return session;
  }

  Path folder(String alias) {
    return project.folder.resolve("warehouse").resolve(alias);
  }

  private DeltaTable table(String alias) {
    DeltaLog.clearCache();
    return DeltaTable.forPath(spark(), folder(alias).toString());
  }

  List<String> rows(String alias) {
    return table(alias).toDF().collectAsList().stream()
        .map(row -> row.mkString("|"))
        .sorted()
        .toList();
  }

  void compact(String alias) {
    table(alias).optimize().executeCompaction();
  }

  void vacuumAtOnce(String alias) {
    table(alias).vacuum(0);
  }

  void drop(String alias) {
    try {
      Location.of(folder(alias)).delete();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ages the log, and lets Delta clean it up to a checkpoint at the latest version. */
  void cleanLog(String alias) throws IOException {
    try (Stream<Path> files = Files.list(folder(alias).resolve("_delta_log"))) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(40, ChronoUnit.DAYS)));
      }
    }
    DeltaLog.clearCache();
    DeltaLog.forTable(spark(), folder(alias).toString()).checkpoint();
  }
}
