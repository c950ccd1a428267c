package dev.millrace.runtime.lineage;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spelling.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, followed up to its sources and down to all that it reaches.
 *
 * @param upstream a tree in reading order, with each column opened only where it first occurs
 */
public record Trace(Place start, List<Hop> upstream, List<Hop> downstream) {
  /** A column or, with none named, the rows as a whole. */
  public record Place(Vertex rows, @Nullable String column) {
    @Override
    public String toString() {
      return column == null ? rows.name() : rows.name() + "." + column;
    }
  }

  /**
   * One transform's step in a trace, in the direction that rows flow.
   *
   * @param depth 1 next to the start
   * @param role null where the transform has no column lineage, so that any column may be involved
   */
  public record Hop(int depth, Place from, Place to, Influence.@Nullable Role role) {
    public Vertex transform() {
      return to.rows().before().get(0);
    }

    /** Such as {@code computed in paid}. */
    public String how() {
      if (role != null) {
        return role + " in " + transform().name();
      }
      return "through "
          + transform().name()
          + (to.rows().hasColumnLineage() ? "" : ", whose columns are not traced");
    }
  }

  static Trace of(Lineage lineage, String wanted) {
    Place start = find(lineage, wanted);
    return new Trace(
        start,
        walk(start, Hop::from, (place, depth) -> up(lineage, place, depth)),
        walk(start, Hop::to, (place, depth) -> down(lineage, place, depth)));
  }

  private static Place find(Lineage lineage, String wanted) {
    String path = new DatasetName(wanted).alias();
    List<String> known = new ArrayList<>();
    Place unverified = null;
    for (Vertex rows : lineage.vertices()) {
      List<String> columns = rows.schema().map(Schema::names).orElse(List.of());
      columns.forEach(column -> known.add(rows.name() + "." + column));
      if (rows.kind() != Vertex.Kind.TRANSFORM && path.startsWith(rows.name() + ".")) {
        String name = path.substring(rows.name().length() + 1);
        Optional<String> match = columns.stream().filter(name::equalsIgnoreCase).findFirst();
        if (match.isPresent()) {
          return new Place(rows, match.get());
        }
        unverified = rows.schema().isEmpty() ? new Place(rows, name) : unverified;
      }
    }
    if (unverified == null) {
      // A bare column, or one that is named after its transform and not its dataset.
      String tail = path.substring(path.lastIndexOf('.') + 1);
      List<String> namesakes = known.stream().filter(name -> name.endsWith("." + tail)).toList();
      String hint = Names.hint(path, known);
      throw new MillraceException(
          "There is no column '%s'%s. Write ALIAS.COLUMN, where ALIAS is a source, a dataset or an unstored result%s."
              .formatted(
                  wanted,
                  hint,
                  namesakes.isEmpty() || !hint.isEmpty() ? "" : ", as in " + namesakes.get(0)));
    }
    return unverified;
  }

  private static List<Hop> walk(
      Place start, Function<Hop, Place> far, BiFunction<Place, Integer, List<Hop>> next) {
    List<Hop> hops = new ArrayList<>();
    Set<Place> opened = new HashSet<>();
    Deque<Hop> open = new ArrayDeque<>(next.apply(start, 1));
    while (!open.isEmpty()) {
      Hop hop = open.pop();
      hops.add(hop);
      if (opened.add(far.apply(hop))) {
        new ArrayDeque<>(next.apply(far.apply(hop), hop.depth() + 1))
            .descendingIterator()
            .forEachRemaining(open::push);
      }
    }
    return List.copyOf(hops);
  }

  private static List<Hop> up(Lineage lineage, Place place, int depth) {
    if (place.column() == null || !place.rows().hasColumnLineage()) {
      return beyond(place.rows(), Vertex::before)
          .map(input -> new Hop(depth, new Place(input, null), place, null))
          .toList();
    }
    return lineage.influencesOn(place.rows()).stream()
        .filter(influence -> place.column().equalsIgnoreCase(influence.column()))
        .map(influence -> hop(influence, depth))
        .toList();
  }

  /**
   * Once a column has decided which rows there are, all that is made from those rows is affected.
   */
  private static List<Hop> down(Lineage lineage, Place place, int depth) {
    List<Hop> hops = new ArrayList<>();
    for (Influence influence : lineage.influencesOf(place.rows())) {
      if (influence.fromColumn().equalsIgnoreCase(place.column())) {
        hops.add(hop(influence, depth));
      }
    }
    beyond(place.rows(), Vertex::after)
        .filter(output -> place.column() == null || !output.hasColumnLineage())
        .forEach(output -> hops.add(new Hop(depth, place, new Place(output, null), null)));
    return hops;
  }

  /** The rows on the other side of the neighbouring transforms. */
  private static Stream<Vertex> beyond(Vertex rows, Function<Vertex, List<Vertex>> direction) {
    return direction.apply(rows).stream()
        .flatMap(transform -> direction.apply(transform).stream())
        .filter(vertex -> vertex.kind() != Vertex.Kind.TRANSFORM);
  }

  private static Hop hop(Influence influence, int depth) {
    return new Hop(
        depth,
        new Place(influence.from(), influence.fromColumn()),
        new Place(influence.target(), influence.column()),
        influence.role());
  }
}
