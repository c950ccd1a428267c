package dev.millrace.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How {@code MERGE} and {@code HISTORY} match and order changes.
 *
 * @param columns the key; null matches null
 * @param orderBy the column that tells which of a key's changes is the later
 * @param deleteWhen a boolean column that is true where a change deletes its key; it is not stored
 * @param validFrom the column that {@code HISTORY} adds for a version's start
 * @param validTo the column that {@code HISTORY} adds for a version's end, null while it holds
 * @param closeMissing whether each run gives {@code HISTORY} all keys, so that the others end
 */
public record KeySpec(
    List<String> columns,
    @Nullable String orderBy,
    @Nullable String deleteWhen,
    String validFrom,
    String validTo,
    boolean closeMissing) {
  public static final KeySpec NONE = of();

  public KeySpec {
    columns = List.copyOf(columns);
  }

  public KeySpec(
      List<String> columns,
      @Nullable String orderBy,
      @Nullable String deleteWhen,
      String validFrom,
      String validTo) {
    this(columns, orderBy, deleteWhen, validFrom, validTo, false);
  }

  public static KeySpec of(String... columns) {
    return new KeySpec(List.of(columns), null, null, "valid_from", "valid_to");
  }

  public KeySpec orderedBy(String column) {
    return new KeySpec(columns, column, deleteWhen, validFrom, validTo, closeMissing);
  }

  public KeySpec deletingWhen(String column) {
    return new KeySpec(columns, orderBy, column, validFrom, validTo, closeMissing);
  }

  public KeySpec closingMissing() {
    return new KeySpec(columns, orderBy, deleteWhen, validFrom, validTo, true);
  }

  public KeySpec validBetween(String from, String to) {
    return new KeySpec(columns, orderBy, deleteWhen, from, to, closeMissing);
  }
}
