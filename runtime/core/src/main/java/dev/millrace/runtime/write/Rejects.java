package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.check.Verdicts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a build adds to its quarantines. */
final class Rejects {
  private Rejects() {}

  /**
   * All of the rejects of rows that are read for the first time, and of the others those that are
   * not {@code stored} already.
   */
  private static Frame toAdd(
      DatasetName quarantine,
      Optional<Frame> stored,
      List<Verdicts.Rejects> all,
      Predicate<Verdicts.Rejects> isNew) {
    if (all.stream().allMatch(rejects -> Frames.isKnownEmpty(rejects.rows()))) {
      return Frames.empty(
          union(quarantine, all.stream().map(Verdicts.Rejects::rows)).orElseThrow());
    }
    Predicate<Verdicts.Rejects> doubtful =
        isNew.negate().and(rejects -> stored.isPresent() && !Frames.isKnownEmpty(rejects.rows()));
    Optional<Frame> again =
        union(quarantine, all.stream().filter(doubtful).map(Verdicts.Rejects::rows))
            .map(rows -> notYetIn(quarantine, stored.orElseThrow(), rows));
    Stream<Frame> fresh = all.stream().filter(doubtful.negate()).map(Verdicts.Rejects::rows);
    return union(quarantine, Stream.concat(fresh, again.stream())).orElseThrow();
  }

  /** Stages a call's rejects, and in a restatement those of the call over {@code all} input. */
  static void stage(
      Destinations datasets,
      Proposal given,
      Predicate<Verdicts.Rejects> isNew,
      @Nullable Proposal all,
      @Nullable Expr restated,
      Map<DatasetWriter, DatasetWriter.Write> writes) {
    Map<DatasetName, List<Verdicts.Rejects>> added = take(given.verdicts());
    Map<DatasetName, List<Verdicts.Rejects>> rebuilt =
        all == null ? Map.of() : take(all.verdicts());
    for (DatasetWriter quarantine : datasets.all()) {
      DatasetName name = quarantine.name();
      List<Verdicts.Rejects> rejects = added.get(name);
      Frame again =
          rebuilt.containsKey(name)
              ? quarantine.fit(toAdd(name, Optional.empty(), rebuilt.get(name), each -> true))
              : null;
      Frame rows =
          rejects == null ? null : quarantine.fit(toAdd(name, quarantine.rows(), rejects, isNew));
      if (again != null && restated != null) {
        writes.put(
            quarantine,
            quarantine.stage(
                Revision.adding(rows == null ? Frames.empty(again) : rows)
                    .restating(restated, again)));
      } else if (rows != null) {
        writes.put(quarantine, quarantine.stage(Revision.adding(rows)));
      }
    }
  }

  /** Stages rejects that the quarantine cannot have yet. */
  static DatasetWriter.Write append(DatasetWriter quarantine, List<Verdicts.Rejects> all) {
    return quarantine.stage(
        Revision.adding(
            quarantine.fit(toAdd(quarantine.name(), Optional.empty(), all, each -> true))));
  }

  /** By quarantine, the rejects that have been collected since the last call. */
  static Map<DatasetName, List<Verdicts.Rejects>> take(Verdicts verdicts) {
    return verdicts.takeRejects().stream()
        .collect(
            Collectors.groupingBy(
                Verdicts.Rejects::quarantine, LinkedHashMap::new, Collectors.toList()));
  }

  private static Optional<Frame> union(DatasetName quarantine, Stream<Frame> frames) {
    return frames.reduce(
        (some, more) -> {
          Schema both = SchemaGrowth.extend(quarantine, some.schema(), more.schema());
          return Frames.conform(some, both).union(Frames.conform(more, both));
        });
  }

  private static Frame notYetIn(DatasetName quarantine, Frame stored, Frame rows) {
    Schema both = SchemaGrowth.extend(quarantine, stored.schema(), rows.schema());
    return Frames.exceptAll(Frames.conform(rows, both), Frames.conform(stored, both));
  }
}
