package dev.millrace.runtime.lineage;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One column's part in what a transform makes.
 *
 * @param column the column of {@code target} that it feeds, or null when it bears on the rows as a
 *     whole
 */
public record Influence(
    Vertex from, String fromColumn, Role role, Vertex target, @Nullable String column) {
  /** How a column is used. */
  public enum Role {
    /** Its values arrive unchanged. */
    COPIED,
    COMPUTED,
    AGGREGATED,
    /** It decides which rows are kept. */
    FILTERED,
    JOINED,
    GROUPED,
    SORTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
