package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.runtime.check.Frames;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What new rows do to a dataset.
 *
 * @param insert rows to add, with all of the dataset's columns
 * @param log what they do to the dataset's change log
 */
record Revision(Frame insert, List<Eviction> evictions, @Nullable Revision log) {
  static Revision adding(Frame rows) {
    return new Revision(rows, List.of(), null);
  }

  /** Adds rows in place of those that match {@code values}. */
  static Revision replacing(Frame values, Frame insert, @Nullable Revision log) {
    return new Revision(insert, List.of(new Eviction.Matching(values)), log);
  }

  /** The new rows, and those of {@code existing} that stay. */
  Frame after(@Nullable Frame existing) {
    if (existing == null) {
      return insert;
    }
    Frame staying = Frames.conform(existing, insert.schema());
    for (Eviction eviction : evictions) {
      staying = eviction.sparing(staying);
    }
    return insert.union(staying);
  }

  /** This revision, after which the rows of an eviction give way to {@code others}. */
  Revision andThen(Eviction eviction, Frame others) {
    return new Revision(
        eviction.sparing(insert).union(Frames.conform(others, insert.schema())),
        Stream.concat(evictions.stream(), Stream.of(eviction)).toList(),
        log);
  }

  /**
   * This revision, after which the rows that match are those of {@code rebuilt}. Where the
   * condition does not fit the columns, as in a change log it may not, none match.
   */
  Revision restating(Expr condition, Frame rebuilt) {
    return Frames.fits(condition, insert)
        ? andThen(
            new Eviction.Where(condition),
            Frames.conform(rebuilt, insert.schema()).filter(condition))
        : this;
  }

  Revision withLog(@Nullable Revision changed) {
    return new Revision(insert, evictions, changed);
  }
}
