package dev.millrace.runtime.report;

import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.RunOptions;
import dev.millrace.runtime.history.Execution;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Step;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One HTML page about a project's graph and its recent runs, which needs no network and no other
 * file.
 */
public final class Report {
  /** How many runs a page has room for. */
  public static final int RUNS = 30;

  private Report() {}

  /**
   * Writes the page. It runs nothing, and opens no engine.
   *
   * @param executions newest first, starting with the run that the page is about
   * @param sampleRows how many rows of each dataset to show
   */
  public static String html(
      Millrace millrace, RunOptions selection, List<Execution> executions, int sampleRows) {
    Lineage lineage = millrace.lineage(selection);
    List<Execution> oldestFirst =
        executions.stream().sorted(Comparator.comparing(Execution::id)).toList();
    ColumnLineage columns = new ColumnLineage(lineage);
    TransformNodes transforms = new TransformNodes(columns, oldestFirst);
    DataNodes data = new DataNodes(millrace, lineage, columns, sampleRows);
    List<Vertex> shown =
        lineage.vertices().stream().filter(vertex -> vertex.kind() != Vertex.Kind.RESULT).toList();
    List<PageData.Node> nodes =
        shown.stream()
            .map(
                vertex ->
                    vertex.kind() == Vertex.Kind.TRANSFORM
                        ? transforms.describe(vertex)
                        : data.describe(
                            vertex, vertex.step().map(transforms::checks).orElse(List.of())))
            .toList();
    List<PageData.Edge> edges = shown.stream().flatMap(Report::edgesInto).distinct().toList();
    String title =
        shown.stream()
            .flatMap(vertex -> vertex.step().stream())
            .map(Step::pipeline)
            .distinct()
            .collect(Collectors.joining(", "));
    return Page.of(
        new PageData(
            title,
            Instant.now().toEpochMilli(),
            executions.isEmpty() ? null : PageData.Run.of(executions.get(0)),
            oldestFirst.stream().map(PageData.Run::of).toList(),
            nodes,
            edges,
            GraphLayout.of(nodes, edges)));
  }

  private static Stream<PageData.Edge> edgesInto(Vertex to) {
    return to.before().stream()
        .map(
            from ->
                new PageData.Edge(
                    ColumnLineage.id(from),
                    ColumnLineage.id(to),
                    from.kind() != Vertex.Kind.TRANSFORM || to.kind() != Vertex.Kind.TRANSFORM));
  }
}
