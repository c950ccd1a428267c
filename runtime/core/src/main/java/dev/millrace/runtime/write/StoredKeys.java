package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;

import dev.millrace.api.KeySpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.decide.WayOn;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds rows that were stored under another declaration to what the keyed modes rely on. Going on
 * regardless would leave a key doubled, or replace several rows by one.
 */
final class StoredKeys {
  private StoredKeys() {}

  static void requireFit(StoreSpec store, Frame stored, @Nullable Frame log) {
    KeySpec keys = store.keys();
    boolean byPartition = store.mode() == WriteMode.REPLACE_PARTITIONS;
    for (String column : byPartition ? store.partitionBy() : keys.columns()) {
      if (!stored.schema().contains(column)) {
        throw misfit(store, "it has no column '" + column + "'");
      }
    }
    if (byPartition) {
      return;
    }
    boolean history = store.mode() == WriteMode.HISTORY;
    if (history && log != null && !log.schema().contains(keys.validFrom())) {
      throw misfit(store, "its change log has no column '" + keys.validFrom() + "'");
    }
    repeatedKey(store, stored)
        .ifPresent(
            key -> {
              throw misfit(store, "it already has " + key);
            });
  }

  /** Fails if restating only some versions of a key would leave it open twice. */
  static void requireOneCurrentRow(StoreSpec store, Frame restated) {
    repeatedKey(store, restated)
        .ifPresent(
            key -> {
              throw new MillraceException(
                  "Cannot restate '%s': it would have %s that are current. Let the predicate take in all of a key's versions from some moment on."
                      .formatted(store.dataset(), key));
            });
  }

  private static Optional<String> repeatedKey(StoreSpec store, Frame stored) {
    KeySpec keys = store.keys();
    Frame current =
        store.mode() == WriteMode.HISTORY && stored.schema().contains(keys.validTo())
            ? stored.filter(col(keys.validTo()).isNull())
            : stored;
    return Frames.rows(
            current
                .groupBy(Frames.columns(keys.columns()))
                .agg(count().as("__rows"))
                .filter(col("__rows").gt(1))
                .limit(1))
        .stream()
        .findFirst()
        .map(
            row ->
                "%s rows with the key %s"
                    .formatted(
                        row.get(keys.columns().size()), Changes.describe(keys.columns(), row)));
  }

  private static MillraceException misfit(StoreSpec store, String problem) {
    return new MillraceException(
        ("Cannot write '%s' as %s: %s. It was written with another mode or other keys. Declare it as"
                + " it was, or rebuild it from the inputs as they are now with --full-refresh --select %s.")
            .formatted(
                store.dataset(), store.mode(), problem, WayOn.quote(store.dataset().alias())));
  }
}
