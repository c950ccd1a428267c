package dev.millrace.runtime.report;

import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.history.State;
import dev.millrace.runtime.history.TransformRun;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the page's scripts show. Times are milliseconds since 1970, and null fields are left out.
 */
record PageData(
    String title,
    long written,
    @Nullable Run run,
    List<Run> runs,
    List<Node> nodes,
    List<Edge> edges,
    GraphLayout layout) {
  /** A whole run, or one transform's part in it. */
  record Run(
      String id,
      String status,
      long started,
      long millis,
      long rows,
      int tries,
      boolean incremental,
      String reason,
      @Nullable String error) {
    static Run of(Execution run) {
      return new Run(
          run.id(),
          run.state().toString(),
          run.started().toEpochMilli(),
          run.duration().toMillis(),
          run.rows(),
          1,
          false,
          "",
          null);
    }

    static Run of(Execution run, TransformRun part) {
      Duration duration =
          part.state() == State.RUNNING
              ? Duration.between(part.started(), run.started().plus(run.duration())).abs()
              : part.duration();
      return new Run(
          run.id(),
          part.state().toString(),
          part.started().toEpochMilli(),
          part.tries() == 0 ? 0 : duration.toMillis(),
          part.rows(),
          part.tries(),
          part.incremental(),
          part.reason(),
          part.error());
    }
  }

  /**
   * A source, a transform or a dataset.
   *
   * @param runs oldest first
   * @param shapedBy by role, the columns that decide which rows there are
   */
  record Node(
      String id,
      String kind,
      String name,
      String description,
      Set<String> tags,
      Map<String, String> facts,
      List<String> warnings,
      @Nullable Run run,
      List<Run> runs,
      List<CheckOutcome> checks,
      List<Column> columns,
      Map<String, List<ColumnLink>> shapedBy,
      @Nullable Table table) {}

  /** Without rows, an edge only sets an order. */
  record Edge(String from, String to, boolean carriesRows) {}

  record Column(
      String name,
      String type,
      @Nullable String description,
      List<ColumnLink> from,
      List<ColumnLink> feeds) {}

  record ColumnLink(String node, String name) {}

  /**
   * A declared check.
   *
   * @param quarantine the alias of the dataset that takes the rows which break it
   * @param latest from the last run in which the transform did work, if that judged the check
   * @param lastQuarantined from the last run that stored rows in the quarantine
   */
  record CheckOutcome(
      String name,
      String target,
      String action,
      @Nullable String quarantine,
      @Nullable Verdict latest,
      @Nullable Verdict lastQuarantined) {}

  record Verdict(String run, long started, String status, long violations, String message) {}

  /** A dataset as it is stored now. The sample starts with the columns' names. */
  record Table(
      long version,
      @Nullable Long rows,
      int files,
      List<Version> versions,
      List<List<String>> sample) {}

  record Version(long version, long time, String operation) {}
}
