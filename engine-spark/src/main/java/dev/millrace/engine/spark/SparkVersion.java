package dev.millrace.engine.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * Recognises a Spark whose internals this engine does not fit, or a Delta that was built for
 * another Spark, without loading their classes.
 */
final class SparkVersion {
  private static final Map<String, String> DELTA_FOR =
      Map.of("4.1", "delta-spark_4.1_2.13", "4.2", "delta-spark_2.13");

  /** Delta's builds differ in nothing that names their Spark, but only the one for 4.2 has this. */
  private static final String DELTA_FOR_4_2 =
      "/io/delta/spark/internal/v2/read/changelog/DeltaV2Changelog.class";

  private SparkVersion() {}

  static Optional<String> mismatch() {
    Properties build = new Properties();
    try (InputStream file =
        SparkVersion.class.getResourceAsStream("/spark-version-info.properties")) {
      if (file == null) {
        return Optional.empty();
      }
      build.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String version = build.getProperty("version", "");
    String line = version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
    if (!DELTA_FOR.containsKey(line)) {
      return Optional.of(
          "Millrace works with Spark 4.1.x and 4.2.x, and this is Spark %s. Run it on one of those."
              .formatted(version));
    }
    boolean isLatest = line.equals("4.2");
    return isLatest == (SparkVersion.class.getResource(DELTA_FOR_4_2) != null)
        ? Optional.empty()
        : Optional.of(
            "Spark %s needs io.delta:%s, and this Delta was built for another Spark. Build the jar with 'mvn package%s'."
                .formatted(version, DELTA_FOR.get(line), isLatest ? "" : " -Pspark-" + line));
  }
}
