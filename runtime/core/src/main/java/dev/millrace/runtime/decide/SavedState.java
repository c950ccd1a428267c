package dev.millrace.runtime.decide;

import dev.millrace.api.DatasetName;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.runtime.plan.Step;
import dev.millrace.runtime.store.NamedStates;
import dev.millrace.runtime.store.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state that a transform starts from. It belongs to the transform's datasets; only one that has
 * none keeps it under its name.
 *
 * @param file the name under which it is kept, unless it is in a build record or there is none
 */
public record SavedState(Map<String, String> values, @Nullable String file) {
  public static final SavedState NONE = new SavedState(Map.of(), null);

  /** A transform that has just been given an output takes its state along. */
  public static SavedState of(Step step, Warehouse warehouse) {
    TransformDefinition transform = step.definition();
    List<DatasetName> outputs =
        transform.outputs().stream()
            .map(OutputSpec::store)
            .filter(Objects::nonNull)
            .map(StoreSpec::dataset)
            .toList();
    String name = NamedStates.nameOf(step.pipeline(), step.name());
    return recorded(outputs, warehouse)
        .or(() -> warehouse.namedState(name).map(values -> new SavedState(values, name)))
        .or(() -> recorded(transform.quarantines(), warehouse).filter(state -> outputs.isEmpty()))
        .orElse(NONE);
  }

  private static Optional<SavedState> recorded(List<DatasetName> datasets, Warehouse warehouse) {
    return datasets.stream()
        .map(dataset -> warehouse.state(dataset).build())
        .filter(Objects::nonNull)
        .findFirst()
        .map(build -> new SavedState(build.state(), null));
  }
}
