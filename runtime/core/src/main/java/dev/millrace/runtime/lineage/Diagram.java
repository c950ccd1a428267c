package dev.millrace.runtime.lineage;

import dev.millrace.runtime.export.TerminalText;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Boxes and arrows, for Mermaid and Graphviz. Names occur only inside escaped labels. */
final class Diagram {
  /** Whatever Mermaid could read as syntax, markup or an icon. An inner underscore is harmless. */
  private static final Pattern NOT_PLAIN =
      Pattern.compile("[^\\p{L}\\p{N} ./_]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

  private record Box(String id, String label, Vertex.Kind kind) {}

  private record Arrow(Box from, Box to, String label, boolean dashed) {}

  private final Map<Object, Box> boxes = new LinkedHashMap<>();
  private final Set<Arrow> arrows = new LinkedHashSet<>();

  private Diagram() {}

  static Diagram of(Lineage lineage) {
    Diagram diagram = new Diagram();
    for (Vertex vertex : lineage.vertices()) {
      Box box = diagram.box(vertex);
      for (Vertex before : vertex.before()) {
        Box from = diagram.box(before);
        if (!from.equals(box)) {
          diagram.arrows.add(new Arrow(from, box, "", before.kind() == vertex.kind()));
        }
      }
    }
    return diagram;
  }

  static Diagram of(Trace trace) {
    Diagram diagram = new Diagram();
    diagram.box(trace.start());
    Stream.concat(trace.upstream().stream(), trace.downstream().stream())
        .forEach(
            hop ->
                diagram.arrows.add(
                    new Arrow(
                        diagram.box(hop.from()),
                        diagram.box(hop.to()),
                        hop.how(),
                        hop.role() == null || hop.to().column() == null)));
    return diagram;
  }

  /** A transform's one unstored result has its name, and so shares its box. */
  private Box box(Vertex vertex) {
    Vertex shown =
        vertex.kind() == Vertex.Kind.RESULT && vertex.name().equals(vertex.before().get(0).name())
            ? vertex.before().get(0)
            : vertex;
    return boxes.computeIfAbsent(
        shown, key -> new Box("n" + boxes.size(), shown.name(), shown.kind()));
  }

  private Box box(Trace.Place place) {
    return boxes.computeIfAbsent(
        place, key -> new Box("n" + boxes.size(), place.toString(), place.rows().kind()));
  }

  String mermaid() {
    StringBuilder text = new StringBuilder("flowchart LR\n");
    for (Box box : boxes.values()) {
      String label = mermaidText(box.label());
      text.append("  ")
          .append(box.id())
          .append(
              switch (box.kind()) {
                case SOURCE -> "[/" + label + "/]";
                case DATASET -> "[(" + label + ")]";
                case RESULT -> "([" + label + "])";
                case TRANSFORM -> "[" + label + "]";
              })
          .append('\n');
    }
    for (Arrow arrow : arrows) {
      text.append("  ")
          .append(arrow.from().id())
          .append(arrow.dashed() ? " -.->" : " -->")
          .append(arrow.label().isEmpty() ? "" : "|" + mermaidText(arrow.label()) + "|")
          .append(' ')
          .append(arrow.to().id())
          .append('\n');
    }
    return text.toString();
  }

  String dot() {
    StringBuilder text = new StringBuilder("digraph millrace {\n  rankdir=LR\n");
    for (Box box : boxes.values()) {
      String shape =
          switch (box.kind()) {
            case SOURCE -> "note";
            case DATASET -> "cylinder";
            case RESULT -> "ellipse";
            case TRANSFORM -> "box";
          };
      text.append("  %s [label=%s, shape=%s]\n".formatted(box.id(), dotText(box.label()), shape));
    }
    for (Arrow arrow : arrows) {
      StringJoiner attributes = new StringJoiner(", ", " [", "]").setEmptyValue("");
      if (!arrow.label().isEmpty()) {
        attributes.add("label=" + dotText(arrow.label()));
      }
      if (arrow.dashed()) {
        attributes.add("style=dashed");
      }
      text.append("  %s -> %s%s\n".formatted(arrow.from().id(), arrow.to().id(), attributes));
    }
    return text.append("}\n").toString();
  }

  private static String mermaidText(String name) {
    return '"'
        + NOT_PLAIN
            .matcher(TerminalText.line(name))
            .replaceAll(match -> "#" + match.group().codePointAt(0) + ";")
        + '"';
  }

  private static String dotText(String name) {
    return '"'
        + TerminalText.line(name).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;")
        + '"';
  }
}
