package dev.millrace.runtime.write;

import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.decide.Request;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch for a stored partition may be its correction or its late rest, and only the user knows.
 */
final class WholePartitions {
  private WholePartitions() {}

  /**
   * Fails where stored rows would be wiped unasked. Returns what no rebuild would repeat, if
   * anything.
   */
  static @Nullable String admit(
      Step step, Request request, OutputWriter output, Revision revision) {
    Frame stored = output.dataset().rows().orElse(null);
    if (stored == null) {
      return null;
    }
    StoreSpec store = output.store();
    Expr restated = request.restate();
    Frame replaced =
        revision.evictions().get(0).from(Frames.conform(stored, revision.insert().schema()));
    if (!(request.force() && step.isNamed())) {
      Frame lost =
          Frames.matching(
              restated == null ? replaced : new Eviction.Where(restated).sparing(replaced),
              revision.insert(),
              JoinType.ANTI);
      for (List<@Nullable Object> partition :
          Frames.rows(Frames.select(lost, store.partitionBy()).limit(1))) {
        throw new MillraceException(
            """
            Cannot write '%s': the new rows of the partition %s lack some of its stored rows, which they would wipe. To go on:
              %s --restate "PREDICATE" --select %s   # makes the partitions that match again from all input
              %3$s --force --select %4$s   # replaces them by the new rows\
            """
                .formatted(
                    store.dataset(),
                    Changes.describe(store.partitionBy(), partition),
                    request.command(),
                    WayOn.quote(step.name())));
      }
    }
    return restated == null && replaced.limit(1).count() > 0
        ? "the replacing of partitions of '" + store.dataset() + "' by later ones"
        : null;
  }
}
