package dev.millrace.runtime.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import dev.millrace.api.MillraceException;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.export.TerminalText;
import dev.millrace.runtime.export.ValueText;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.report.PageData.CheckOutcome;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.table.TableCommit;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes sources and datasets as they are now. One that cannot be read gets a warning. */
final class DataNodes {
  private static final int VERSIONS = 10;

  private final Millrace millrace;
  private final ColumnLineage columns;
  private final int sampleRows;
  private final Map<String, SourceSpec> specs = new HashMap<>();

  DataNodes(Millrace millrace, Lineage lineage, ColumnLineage columns, int sampleRows) {
    this.millrace = millrace;
    this.columns = columns;
    this.sampleRows = sampleRows;
    lineage.vertices().stream()
        .flatMap(vertex -> vertex.step().stream())
        .flatMap(step -> step.inputs().values().stream())
        .forEach(
            binding -> {
              if (binding instanceof Binding.FromSource source) {
                specs.put(source.alias(), source.spec());
              }
            });
  }

  PageData.Node describe(Vertex vertex, List<CheckOutcome> writersChecks) {
    Map<String, String> facts = new LinkedHashMap<>();
    List<String> warnings = new ArrayList<>();
    Set<String> targets = new HashSet<>(Set.of(vertex.name()));
    for (OutputSpec output :
        vertex.step().map(step -> step.definition().outputs()).orElse(List.of())) {
      if (output.store() != null && output.store().dataset().alias().equals(vertex.name())) {
        targets.add(output.name());
        facts.put(
            "Mode",
            output.store().mode() == WriteMode.AUTO
                ? ""
                : output.store().mode().name().toLowerCase(Locale.ROOT));
        facts.put("Partitions", String.join(", ", output.store().partitionBy()));
      }
    }
    List<CheckOutcome> filling =
        writersChecks.stream().filter(check -> vertex.name().equals(check.quarantine())).toList();
    Optional<Schema> schema = vertex.schema();
    PageData.Table table = null;
    Map<String, String> descriptions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try {
      if (vertex.kind() == Vertex.Kind.SOURCE) {
        SourceSpec spec = requireNonNull(specs.get(vertex.name()));
        facts.put("Path", spec.path());
        schema =
            schema.or(
                () -> Optional.of(millrace.sources().open(vertex.name(), spec).all().schema()));
      } else {
        Optional<TableVersion> stored = millrace.datasets().find(new DatasetName(vertex.name()));
        schema = stored.map(TableVersion::schema).or(vertex::schema);
        stored.ifPresent(version -> descriptions.putAll(version.descriptions().columns()));
        vertex
            .step()
            .ifPresent(
                step ->
                    descriptions.putAll(
                        step.definition().columnDescriptions(new DatasetName(vertex.name()))));
        table = stored.map(version -> table(vertex.name(), version)).orElse(null);
      }
    } catch (MillraceException e) {
      warnings.add(millrace.secrets().mask(String.valueOf(e.getMessage())));
    }
    return new PageData.Node(
        ColumnLineage.id(vertex),
        ColumnLineage.kind(vertex),
        vertex.name(),
        filling.isEmpty()
            ? vertex.step().map(step -> step.definition().description()).orElse("")
            : filling.stream()
                .map(CheckOutcome::name)
                .distinct()
                .collect(Collectors.joining(" or ", "The rows that broke the check ", ".")),
        vertex.step().map(step -> step.definition().tags()).orElse(Set.of()),
        facts,
        warnings,
        null,
        List.of(),
        filling.isEmpty()
            ? writersChecks.stream().filter(check -> targets.contains(check.target())).toList()
            : filling,
        schema.map(known -> columns.of(vertex, known, descriptions)).orElse(List.of()),
        columns.shaping(List.of(vertex)),
        table);
  }

  private PageData.Table table(String alias, TableVersion table) {
    List<PageData.Version> versions =
        table
            .commitsAfter(Math.max(-1, table.version() - VERSIONS))
            .orElseGet(table::history)
            .stream()
            .sorted(Comparator.comparingLong(TableCommit::version).reversed())
            .map(
                commit ->
                    new PageData.Version(
                        commit.version(), commit.time().toEpochMilli(), commit.operation()))
            .toList();
    return new PageData.Table(
        table.version(),
        DataFile.rowsIn(table.files()),
        table.files().size(),
        versions,
        sampleRows == 0 ? List.of() : sample(table.read(alias)));
  }

  private List<List<String>> sample(Source source) {
    Schema schema = source.schema();
    List<List<String>> sample = new ArrayList<>(List.of(schema.names()));
    try (BatchReader rows = source.read()) {
      for (Batch batch = rows.next();
          batch != null && sample.size() <= sampleRows;
          batch = rows.next()) {
        for (int row = 0; row < batch.rows() && sample.size() <= sampleRows; row++) {
          List<@Nullable Object> values = batch.row(row);
          sample.add(
              IntStream.range(0, schema.size())
                  .mapToObj(
                      column ->
                          TerminalText.line(
                              millrace
                                  .secrets()
                                  .mask(ValueText.of(schema.type(column), values.get(column)))))
                  .toList());
        }
      }
    }
    return sample;
  }
}
