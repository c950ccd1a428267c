package dev.millrace.engine.spark.delta.internals;

import io.delta.sql.DeltaSparkSessionExtension;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.delta.DeltaConfigs;
import org.apache.spark.sql.delta.actions.Action;
import scala.Option;

/** Sets Delta up. */
public final class DeltaSessions {
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          // A commit that finds its version taken fails, and is not tried on top of the other.
          Map.entry("maxCommitAttempts", "0"),
          // A restored file keeps its deletion vector, even if the table takes no new ones.
          Map.entry("deletionVectors.skipCommitCheck", "false"),
          // A write is exactly one version.
          Map.entry("autoCompact.enabled", "false"),
          // With the table's size and schema in a checksum file, no job has to replay the log.
          Map.entry("writeChecksumFile.enabled", "true"),
          Map.entry("allFilesInCrc.verificationMode.forceOnNonUTC.enabled", "false"),
          Map.entry("requiredSparkConfsCheck.enabled", "false"),
          Map.entry("vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration", "false"));

  private DeltaSessions() {}

  /** A copy of the session with Delta's extension, which one that we were given may lack. */
  public static SparkSession copyOf(SparkSession shared) {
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
    SETTINGS.forEach((key, value) -> session.conf().set("spark.databricks.delta." + key, value));
    return session;
  }

  /** Initialises the classes that reading a log needs. */
  public static Object warmUpReading() {
    return List.of(DeltaConfigs.CHECKPOINT_INTERVAL(), Action.fromJson("{\"metaData\":{}}").json());
  }

  /** Derives the log's schema, which Delta does by reflection in its first commit. */
  public static Object warmUpCommits() {
    return Action.logSchema();
  }
}
