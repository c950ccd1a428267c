package dev.millrace.runtime.openlineage;

import dev.millrace.api.DatasetName;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.deliver.Sink;
import dev.millrace.runtime.event.Failure;
import dev.millrace.runtime.event.OutputResult;
import dev.millrace.runtime.event.RunEvent;
import dev.millrace.runtime.event.TransformResult;
import dev.millrace.runtime.lineage.Influence;
import dev.millrace.runtime.lineage.Lineage;
import dev.millrace.runtime.lineage.Vertex;
import dev.millrace.runtime.plan.Binding;
import dev.millrace.runtime.plan.Step;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineage.RunEvent.EventType;
import io.openlineage.client.utils.UUIDUtils;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The OpenLineage events of one run. Each transform is a job, named {@code pipeline.transform}. */
final class RunEvents {
  private final OpenLineage make =
      new OpenLineage(URI.create("pkg:maven/dev.millrace/millrace-core"));
  private final Map<Step, UUID> runIds = new HashMap<>();
  private final String namespace;
  private final Lineage lineage;
  private final StoredOrigins origins;
  private final DatasetNames names;

  RunEvents(RunEvent.RunStarted run, DatasetNames names, String namespace) {
    this.names = names;
    this.namespace = namespace;
    lineage = Lineage.of(run.plan());
    origins = new StoredOrigins(run.plan(), lineage);
  }

  OpenLineage.RunEvent start(Step step, Instant time) {
    return event(EventType.START, step, time, List.of(), null);
  }

  OpenLineage.RunEvent end(Step step, TransformResult result) {
    EventType type =
        switch (result.status()) {
          case SUCCEEDED, CURRENT -> EventType.COMPLETE;
          case FAILED -> EventType.FAIL;
          case ABORTED, UPSTREAM_FAILED -> EventType.ABORT;
        };
    return event(
        type, step, result.started().plus(result.duration()), result.outputs(), result.failure());
  }

  private OpenLineage.RunEvent event(
      EventType type,
      Step step,
      Instant time,
      List<OutputResult> written,
      @Nullable Failure failure) {
    OpenLineage.RunFacetsBuilder run = make.newRunFacetsBuilder();
    if (failure != null) {
      run.errorMessage(make.newErrorMessageRunFacet(failure.message(), "JAVA", failure.trace()));
    }
    UUID id = runIds.computeIfAbsent(step, unused -> UUIDUtils.generateNewUUID(time));
    return make.newRunEventBuilder()
        .eventType(type)
        .eventTime(time.atZone(ZoneOffset.UTC))
        .run(make.newRun(id, run.build()))
        .job(job(step))
        .inputs(origins.inputsOf(step).stream().map(this::input).toList())
        .outputs(
            Sink.of(step)
                .map(sink -> List.of(output(sink)))
                .orElseGet(
                    () ->
                        step.definition().datasets().stream()
                            .map(dataset -> output(dataset, written))
                            .toList()))
        .build();
  }

  private OpenLineage.Job job(Step step) {
    OpenLineage.JobFacetsBuilder facets =
        make.newJobFacetsBuilder()
            .jobType(
                make.newJobTypeJobFacetBuilder()
                    .processingType("BATCH")
                    .integration("MILLRACE")
                    .jobType("TRANSFORM")
                    .build());
    if (!step.definition().description().isEmpty()) {
      facets.documentation(
          make.newDocumentationJobFacetBuilder()
              .description(step.definition().description())
              .build());
    }
    return make.newJob(namespace, step.pipeline() + "." + step.name(), facets.build());
  }

  private OpenLineage.InputDataset input(Binding binding) {
    DatasetNames.Name name = nameOf(binding);
    return make.newInputDatasetBuilder()
        .namespace(name.namespace())
        .name(name.name())
        .facets(facets(lineage.of(binding).schema()).build())
        .build();
  }

  private OpenLineage.OutputDataset output(DatasetName dataset, List<OutputResult> written) {
    Vertex rows = lineage.of(new Binding.FromDataset(dataset));
    Optional<OutputResult> result =
        written.stream().filter(each -> each.dataset().equals(dataset)).findFirst();
    OpenLineage.DatasetFacetsBuilder facets =
        facets(result.map(OutputResult::schema).or(rows::schema));
    if (!origins.influencesOn(rows).isEmpty()) {
      facets.columnLineage(columnLineage(origins.influencesOn(rows)));
    }
    DatasetNames.Name name = names.of(dataset);
    OpenLineage.OutputDatasetBuilder output =
        make.newOutputDatasetBuilder().namespace(name.namespace()).name(name.name());
    result.ifPresent(
        commit -> {
          facets.version(make.newDatasetVersionDatasetFacet(Long.toString(commit.version())));
          output.outputFacets(
              make.newOutputDatasetOutputFacetsBuilder()
                  .outputStatistics(
                      make.newOutputStatisticsOutputDatasetFacetBuilder()
                          .rowCount(commit.rows())
                          .build())
                  .build());
        });
    return output.facets(facets.build()).build();
  }

  private OpenLineage.OutputDataset output(Sink sink) {
    DatasetNames.Name name = names.of(sink.name(), sink.spec().asSource());
    return make.newOutputDatasetBuilder().namespace(name.namespace()).name(name.name()).build();
  }

  private OpenLineage.DatasetFacetsBuilder facets(Optional<Schema> known) {
    OpenLineage.DatasetFacetsBuilder facets = make.newDatasetFacetsBuilder();
    known.ifPresent(
        schema ->
            facets.schema(
                make.newSchemaDatasetFacet(
                    schema.fields().stream()
                        .map(
                            field ->
                                make.newSchemaDatasetFacetFieldsBuilder()
                                    .name(field.name())
                                    .type(field.type().toString())
                                    .build())
                        .toList())));
    return facets;
  }

  private OpenLineage.ColumnLineageDatasetFacet columnLineage(Set<Influence> influences) {
    Map<String, List<OpenLineage.InputField>> byColumn = new LinkedHashMap<>();
    List<OpenLineage.InputField> shaping = new ArrayList<>();
    for (Influence influence : influences) {
      (influence.column() == null
              ? shaping
              : byColumn.computeIfAbsent(influence.column(), column -> new ArrayList<>()))
          .add(field(influence));
    }
    OpenLineage.ColumnLineageDatasetFacetFieldsBuilder fields =
        make.newColumnLineageDatasetFacetFieldsBuilder();
    byColumn.forEach(
        (column, inputs) ->
            fields.put(
                column,
                make.newColumnLineageDatasetFacetFieldsAdditionalBuilder()
                    .inputFields(inputs)
                    .build()));
    return make.newColumnLineageDatasetFacet(fields.build(), shaping);
  }

  private OpenLineage.InputField field(Influence influence) {
    String subtype =
        switch (influence.role()) {
          case COPIED -> "IDENTITY";
          case COMPUTED -> "TRANSFORMATION";
          case AGGREGATED -> "AGGREGATION";
          case FILTERED -> "FILTER";
          case JOINED -> "JOIN";
          case GROUPED -> "GROUP_BY";
          case SORTED -> "SORT";
        };
    DatasetNames.Name name = nameOf(origins.bindingOf(influence.from()));
    return make.newInputFieldBuilder()
        .namespace(name.namespace())
        .name(name.name())
        .field(influence.fromColumn())
        .transformations(
            List.of(
                make.newInputFieldTransformationsBuilder()
                    .type(influence.column() == null ? "INDIRECT" : "DIRECT")
                    .subtype(subtype)
                    .build()))
        .build();
  }

  private DatasetNames.Name nameOf(Binding binding) {
    return binding instanceof Binding.FromSource source
        ? names.of(source.alias(), source.spec())
        : names.of(((Binding.FromDataset) binding).dataset());
  }
}
