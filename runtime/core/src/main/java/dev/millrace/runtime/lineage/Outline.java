package dev.millrace.runtime.lineage;

import dev.millrace.runtime.deliver.Sink;
import dev.millrace.runtime.export.TerminalText;
import dev.millrace.runtime.plan.Step;
import java.util.List;
import java.util.function.Function;

/** Lineage as indented text. */
final class Outline {
  private final StringBuilder text = new StringBuilder();

  private Outline() {}

  static String of(Lineage lineage) {
    Outline outline = new Outline();
    for (Vertex vertex : lineage.vertices()) {
      if (vertex.kind() == Vertex.Kind.TRANSFORM) {
        outline.transform(vertex);
      }
    }
    return outline.text.toString();
  }

  static String of(Trace trace) {
    Outline outline = new Outline();
    outline.line(0, trace.start().toString());
    outline.hops("comes from", trace.upstream(), Trace.Hop::from);
    outline.hops("goes to", trace.downstream(), Trace.Hop::to);
    return outline.text.toString();
  }

  private void transform(Vertex transform) {
    Step step = transform.step().orElseThrow();
    line(
        0,
        transform.name()
            + " ("
            + Sink.of(step)
                .map(sink -> "sink to " + sink.spec().place())
                .orElse(step.engine().name())
            + ")");
    for (Vertex input : transform.before()) {
      line(
          1,
          switch (input.kind()) {
            case TRANSFORM -> "after  " + input.name();
            case SOURCE -> "reads  " + input.name() + " (source)";
            case RESULT -> "reads  " + input.name() + " (not stored)";
            case DATASET -> "reads  " + input.name();
          });
    }
    for (Vertex output : transform.after()) {
      if (output.kind() != Vertex.Kind.TRANSFORM) {
        line(
            1,
            output.kind() == Vertex.Kind.DATASET
                ? "writes " + output.name()
                : "gives  " + output.name() + " (not stored)");
      }
    }
  }

  private void hops(String heading, List<Trace.Hop> hops, Function<Trace.Hop, Trace.Place> far) {
    line(1, hops.isEmpty() ? heading + " no other column" : heading);
    hops.forEach(hop -> line(hop.depth() + 1, far.apply(hop) + " (" + hop.how() + ")"));
  }

  private void line(int depth, String content) {
    text.append("  ".repeat(depth)).append(TerminalText.line(content)).append('\n');
  }
}
