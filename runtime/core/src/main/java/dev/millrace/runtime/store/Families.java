package dev.millrace.runtime.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.DatasetName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the datasets that one transform writes together, from their records alone. */
public record Families(Warehouse warehouse) {

  /** This dataset, and then the others of its latest build. */
  public List<DatasetState> of(DatasetState dataset) {
    Map<DatasetName, DatasetState> family = new LinkedHashMap<>(Map.of(dataset.name(), dataset));
    siblings(dataset)
        .flatMap(sibling -> find(sibling, dataset).stream())
        .forEach(state -> family.putIfAbsent(state.name(), state));
    return List.copyOf(family.values());
  }

  /** None if it is gone, or has since passed to a transform that does not write {@code dataset}. */
  Optional<DatasetState> find(BuildRecord.Sibling sibling, DatasetState dataset) {
    String id = requireNonNull(dataset.table()).id();
    if (sibling.table().equals(id)) {
      return Optional.of(dataset);
    }
    return Optional.of(sibling.dataset())
        .filter(
            name ->
                warehouse
                    .latest(name)
                    .filter(table -> table.id().equals(sibling.table()))
                    .isPresent())
        .or(() -> warehouse.findById(sibling.table()))
        .map(warehouse::state)
        .filter(state -> state.inherited() == dataset.inherited())
        .filter(state -> siblings(state).anyMatch(other -> other.table().equals(id)));
  }

  private static Stream<BuildRecord.Sibling> siblings(DatasetState dataset) {
    return Stream.of(dataset.finished(), dataset.open())
        .filter(Objects::nonNull)
        .flatMap(record -> record.siblings().stream());
  }
}
