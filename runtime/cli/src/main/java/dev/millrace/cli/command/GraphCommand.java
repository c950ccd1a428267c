package dev.millrace.cli.command;

import static dev.millrace.cli.console.Json.object;

import dev.millrace.cli.console.Json;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.deliver.Sink;
import dev.millrace.runtime.lineage.GraphFormat;
import dev.millrace.runtime.lineage.Influence;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Trace;
import dev.millrace.runtime.lineage.Vertex;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "graph",
    description = "Print the graph of transforms and datasets, or trace one column.",
    footer = {
      "  millrace graph examples/shop --format mermaid",
      "  millrace graph examples/shop --column sales/daily.revenue"
    })
final class GraphCommand extends EngineCommand {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), mermaid or dot.")
  GraphFormat format = GraphFormat.TEXT;

  @Option(
      names = "--column",
      paramLabel = "ALIAS.COLUMN",
      description = "Trace this column up to its sources and down to its uses.")
  @Nullable String column;

  @Override
  int execute(Millrace millrace) {
    Lineage lineage = millrace.lineage(selection());
    String traced = column;
    if (traced == null) {
      return show(
          object(
              "nodes",
              lineage.vertices().stream().map(vertex -> document(lineage, vertex)).toList()),
          format.write(lineage));
    }
    Trace trace = orReject(() -> lineage.trace(traced));
    return show(
        object(
            "column",
            trace.start().toString(),
            "upstream",
            document(trace.upstream()),
            "downstream",
            document(trace.downstream())),
        format.write(trace));
  }

  private static Object document(Lineage lineage, Vertex vertex) {
    return object(
        "id", vertex.id(),
        "kind",
            vertex.step().flatMap(Sink::of).isPresent()
                ? "sink"
                : vertex.kind().name().toLowerCase(Locale.ROOT),
        "name", vertex.name(),
        "upstream", vertex.before().stream().map(Vertex::id).toList(),
        "schema", Json.schema(vertex.schema().orElse(null)),
        "columnLineage",
            vertex.hasColumnLineage()
                ? lineage.influencesOn(vertex).stream().map(GraphCommand::document).toList()
                : null);
  }

  private static Object document(Influence influence) {
    return object(
        "column",
        influence.column(),
        "from",
        influence.from().id(),
        "fromColumn",
        influence.fromColumn(),
        "role",
        influence.role());
  }

  private static Object document(List<Trace.Hop> hops) {
    return hops.stream()
        .map(
            hop ->
                object(
                    "from",
                    hop.from().toString(),
                    "to",
                    hop.to().toString(),
                    "transform",
                    hop.transform().name(),
                    "role",
                    hop.role()))
        .toList();
  }
}
