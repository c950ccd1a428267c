package dev.millrace.runtime.report;

import dev.millrace.runtime.export.TerminalText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Where the Eclipse Layout Kernel puts the nodes and edges, from left to right.
 *
 * @param crowded too many nodes to read at once, so they are packed closely, and the page shows one
 *     lineage at a time
 * @param boxes one for each node
 * @param routes for each edge, its corners as x and y; none when crowded
 */
record GraphLayout(
    boolean crowded, long width, long height, List<Box> boxes, List<List<List<Long>>> routes) {
  // These follow the type that the page sets labels in.
  private static final int LONGEST_LABEL = 32;
  private static final double LETTER_WIDTH = 7.9;
  private static final double PADDING = 26;
  private static final double NARROWEST = 112;
  private static final double HEIGHT = 44;

  private static final int ROOMY_NODES = 60;

  record Box(long x, long y, long width, long height) {}

  static GraphLayout of(List<PageData.Node> nodes, List<PageData.Edge> edges) {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);

    graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 26.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 30.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 16.0);
    graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, 48.0);
    boolean crowded = nodes.size() > ROOMY_NODES;
    if (crowded) {
      graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.SIMPLE);
      graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
      graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 14.0);
      graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 160.0);
    }
    Map<String, ElkNode> placed = new LinkedHashMap<>();
    for (PageData.Node node : nodes) {
      ElkNode box = ElkGraphUtil.createNode(graph);
      int letters =
          TerminalText.width(
              node.name().substring(0, Math.min(LONGEST_LABEL, node.name().length())));
      box.setDimensions(Math.max(NARROWEST, PADDING + LETTER_WIDTH * letters), HEIGHT);
      placed.put(node.id(), box);
    }
    List<ElkEdge> lines =
        edges.stream()
            .map(
                edge ->
                    ElkGraphUtil.createSimpleEdge(placed.get(edge.from()), placed.get(edge.to())))
            .toList();
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    return new GraphLayout(
        crowded,
        Math.round(graph.getWidth()),
        Math.round(graph.getHeight()),
        placed.values().stream()
            .map(
                box ->
                    new Box(
                        Math.round(box.getX()),
                        Math.round(box.getY()),
                        Math.round(box.getWidth()),
                        Math.round(box.getHeight())))
            .toList(),
        crowded
            ? List.of()
            : lines.stream().map(line -> corners(line.getSections().get(0))).toList());
  }

  private static List<List<Long>> corners(ElkEdgeSection line) {
    List<List<Long>> corners = new ArrayList<>();
    corners.add(point(line.getStartX(), line.getStartY()));
    line.getBendPoints().forEach(bend -> corners.add(point(bend.getX(), bend.getY())));
    corners.add(point(line.getEndX(), line.getEndY()));
    return corners.stream().distinct().toList();
  }

  private static List<Long> point(double x, double y) {
    return List.of(Math.round(x), Math.round(y));
  }
}
