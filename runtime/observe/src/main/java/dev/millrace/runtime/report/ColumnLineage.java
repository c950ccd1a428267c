package dev.millrace.runtime.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.lineage.Influence;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.report.PageData.Column;
import dev.millrace.runtime.report.PageData.ColumnLink;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Column lineage for the page, on which an unstored result is part of the transform that makes it.
 */
final class ColumnLineage {
  private final Lineage lineage;

  ColumnLineage(Lineage lineage) {
    this.lineage = lineage;
  }

  /** The vertex that stands for this one on the page. */
  static Vertex shown(Vertex vertex) {
    return vertex.kind() == Vertex.Kind.RESULT ? vertex.before().get(0) : vertex;
  }

  static String kind(Vertex vertex) {
    return shown(vertex).kind().name().toLowerCase(Locale.ROOT);
  }

  /** Stays the same from report to report, so that a link into one holds for the next. */
  static String id(Vertex vertex) {
    return kind(vertex) + ":" + shown(vertex).name();
  }

  List<Column> of(Vertex rows, Schema schema, Map<String, String> descriptions) {
    Map<String, List<ColumnLink>> from =
        links(
            lineage.influencesOn(rows),
            Influence::column,
            influence -> link(influence.from(), influence.fromColumn()));
    Map<String, List<ColumnLink>> feeds =
        links(
            lineage.influencesOf(rows),
            Influence::fromColumn,
            influence -> link(influence.target(), requireNonNull(influence.column())));
    return schema.fields().stream()
        .map(
            field ->
                new Column(
                    link(rows, field.name()).name(),
                    field.type().toString(),
                    descriptions.get(field.name()),
                    from.getOrDefault(field.name(), List.of()),
                    feeds.getOrDefault(field.name(), List.of())))
        .toList();
  }

  Map<String, List<ColumnLink>> shaping(List<Vertex> rows) {
    return group(
        rows.stream()
            .flatMap(each -> lineage.influencesOn(each).stream())
            .filter(influence -> influence.column() == null),
        influence -> influence.role().toString(),
        influence -> link(influence.from(), influence.fromColumn()));
  }

  private static Map<String, List<ColumnLink>> links(
      List<Influence> influences,
      Function<Influence, @Nullable String> column,
      Function<Influence, ColumnLink> link) {
    return group(
        influences.stream().filter(influence -> influence.column() != null),
        influence -> requireNonNull(column.apply(influence)),
        link);
  }

  private static Map<String, List<ColumnLink>> group(
      Stream<Influence> influences,
      Function<Influence, String> key,
      Function<Influence, ColumnLink> link) {
    return influences.collect(
        Collectors.groupingBy(
            key,
            () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
            Collectors.mapping(
                link,
                Collectors.collectingAndThen(
                    Collectors.toCollection(LinkedHashSet<ColumnLink>::new), List::copyOf))));
  }

  private static ColumnLink link(Vertex rows, String column) {
    String output = rows.name().substring(shown(rows).name().length());
    return new ColumnLink(id(rows), output.isEmpty() ? column : output.substring(1) + "." + column);
  }
}
