package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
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

/** The rows that a build adds to its quarantines. */
final class Rejects {
  private Rejects() {}

  /**
   * All of the rejects of rows that are read for the first time, and of the others those that are
   * not {@code stored} already.
   */
  static Frame toAdd(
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
