package dev.millrace.runtime.plan;

import dev.millrace.api.DatasetName;
import dev.millrace.api.InputSpec;
import dev.millrace.api.PipelineDefinition;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.source.SourceSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each source's quarantine of bad rows to one of the source's readers, since a dataset has
 * one writer: the first that is incremental, or else the first that stores something, or else the
 * first.
 */
public final class SourceQuarantines {
  private final IdentityHashMap<TransformDefinition, List<DatasetName>> byWriter =
      new IdentityHashMap<>();

  public SourceQuarantines(Map<String, SourceSpec> sources, List<PipelineDefinition> pipelines) {
    sources.forEach(
        (alias, spec) ->
            spec.quarantine()
                .ifPresent(
                    quarantine ->
                        pipelines.stream()
                            .flatMap(pipeline -> pipeline.transforms().stream())
                            .filter(
                                transform ->
                                    transform.inputs().stream()
                                        .anyMatch(input -> names(input.ref(), alias)))
                            .min(Comparator.comparing(SourceQuarantines::rank))
                            .ifPresent(
                                writer ->
                                    byWriter
                                        .computeIfAbsent(writer, unused -> new ArrayList<>())
                                        .add(new DatasetName(quarantine)))));
  }

  private static int rank(TransformDefinition transform) {
    return transform.incremental().isPresent() ? 0 : transform.datasets().isEmpty() ? 2 : 1;
  }

  private static boolean names(InputSpec.Ref ref, String source) {
    DatasetName name = new DatasetName(source);
    return (ref instanceof InputSpec.ByAlias byAlias
            && new DatasetName(byAlias.alias()).equals(name))
        || (ref instanceof InputSpec.ById byId && new DatasetName(byId.id()).equals(name))
        || (ref instanceof InputSpec.ByName byName
            && TableNames.dotted(byName.alias()).equalsIgnoreCase(TableNames.dotted(name.alias())));
  }

  /** The transform, with the quarantines that it is to write. */
  public TransformDefinition addTo(TransformDefinition declared) {
    TransformDefinition transform = declared;
    for (DatasetName quarantine : byWriter.getOrDefault(declared, List.of())) {
      transform = transform.quarantining(quarantine);
    }
    return transform;
  }
}
