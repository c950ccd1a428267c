package dev.millrace.runtime.delta;

import java.util.List;
import java.util.Set;

/** What a table asks of its readers. */
record Protocol(long readerVersion, List<String> readerFeatures) {
  private static final int NEWEST_READER_VERSION = 3;

  /** A table may allow variants and have none. A variant column is refused for its type. */
  private static final Set<String> SUPPORTED =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantType",
          "variantShredding");

  static Protocol of(LogJson action) {
    return new Protocol(
        action.get("minReaderVersion").number(1), action.get("readerFeatures").texts());
  }

  boolean widensTypes() {
    return readerFeatures.stream().anyMatch(feature -> feature.startsWith("typeWidening"));
  }

  void requireSupported(LogFolder log) {
    if (readerVersion > NEWEST_READER_VERSION) {
      throw log.unreadable(
          "it needs reader version "
              + readerVersion
              + ", and Millrace reads up to version "
              + NEWEST_READER_VERSION,
          null);
    }
    for (String feature : readerFeatures) {
      if (!SUPPORTED.contains(feature.replace("-preview", ""))) {
        throw log.unreadable(
            "it uses the table feature '"
                + feature
                + "', which is not supported. Drop the feature, or copy the rows to a table without it",
            null);
      }
    }
  }
}
