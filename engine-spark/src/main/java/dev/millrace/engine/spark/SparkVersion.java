package dev.millrace.engine.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;

/**
 * Recognises a Spark whose internals this engine was not built for, without loading its classes.
 */
final class SparkVersion {
  private static final String SUPPORTED = "4.2";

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
    return version.startsWith(SUPPORTED + ".")
        ? Optional.empty()
        : Optional.of(
            "Millrace works with Spark %1$s.x, and this is Spark %2$s. Run it on Spark %1$s."
                .formatted(SUPPORTED, version));
  }
}
