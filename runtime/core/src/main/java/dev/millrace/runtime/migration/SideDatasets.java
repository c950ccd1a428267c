package dev.millrace.runtime.migration;

import dev.millrace.api.spi.Materializer;
import dev.millrace.runtime.store.Build;
import dev.millrace.runtime.store.BuildRecord;
import java.util.List;
import java.util.Optional;

/**
 * In format 1, {@code dataset restore} took back one table, and the next run made its quarantines
 * and change log follow. Those that were still to follow become open builds, which the next run
 * takes back.
 */
final class SideDatasets {
  private static final String CHANGE_LOG = "__changes";
  private static final String QUARANTINE_COLUMN = "failed_checks";

  private SideDatasets() {}

  static void followOutputs(List<ConvertedTable> tables) {
    for (ConvertedTable side : tables) {
      Build latest = side.latest().build();
      if (!latest.accumulates() || latest.stage().isOpen()) {
        continue;
      }
      List<ConvertedTable> outputs = outputsBehind(side, tables);
      List<String> builds = outputs.stream().map(SideDatasets::finishedBuild).distinct().toList();
      // A quarantine that is shared with an output that was not restored keeps all its rows.
      if (builds.size() == 1 && !builds.get(0).equals(latest.id())) {
        versionFor(builds.get(0), side, outputs.get(0))
            .ifPresent(
                base ->
                    side.open(side.latest().version(), Build.Stage.OPEN_REPEATABLE, base, true));
      }
    }
  }

  /** None unless it is a quarantine or a change log. */
  private static List<ConvertedTable> outputsBehind(ConvertedTable side, List<ConvertedTable> all) {
    return all.stream()
        .filter(
            output ->
                side.dataset().alias().equals(output.dataset().alias() + CHANGE_LOG)
                    || (isQuarantine(side)
                        && !isQuarantine(output)
                        && !output.dataset().alias().endsWith(CHANGE_LOG)
                        && !output.versionsOf(side.latest().build().id()).isEmpty()))
        .toList();
  }

  private static boolean isQuarantine(ConvertedTable table) {
    return table.old.table().schema().names().contains(QUARANTINE_COLUMN);
  }

  private static String finishedBuild(ConvertedTable table) {
    BuildRecord latest = table.latest();
    return Optional.of(latest)
        .filter(record -> record.build().stage().isOpen())
        .map(open -> table.records.floorEntry(open.base()))
        .map(entry -> entry.getValue())
        .orElse(latest)
        .build()
        .id();
  }

  /** Its version of that build, or no table if it was first written after that build. */
  private static Optional<Long> versionFor(
      String build, ConvertedTable side, ConvertedTable output) {
    List<Long> then = output.versionsOf(build);
    return side.versionsOf(build).stream()
        .max(Long::compare)
        .or(
            () ->
                Optional.ofNullable(side.records.get(0L))
                    .flatMap(first -> output.versionsOf(first.build().id()).stream().findFirst())
                    .filter(began -> !then.isEmpty() && then.get(0) < began)
                    .map(began -> Materializer.NO_TABLE));
  }
}
