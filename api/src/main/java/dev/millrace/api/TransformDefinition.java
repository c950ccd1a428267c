package dev.millrace.api;

import dev.millrace.api.frame.Frame;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One transform, whether it was declared by annotations or by the builder. */
public interface TransformDefinition {
  String name();

  String description();

  Set<String> tags();

  /** The class name of the frames in the signature: {@link Frame}'s, or an engine's own. */
  String frameType();

  List<InputSpec> inputs();

  List<OutputSpec> outputs();

  /** By input or output. */
  List<CheckSpec> checks();

  Optional<IncrementalSpec> incremental();

  /** How many more times a failed transform is tried. */
  int retries();

  /** How long one try may take. */
  Optional<Duration> timeout();

  List<Hook> onSuccess();

  List<Hook> onFailure();

  Compute compute();

  /** Such as {@code Shop.java:31}, where known. */
  Optional<String> origin();

  /**
   * Every dataset that the transform writes: its stored outputs, their deletions and its
   * quarantines.
   */
  default List<DatasetName> datasets() {
    Set<DatasetName> datasets = new LinkedHashSet<>();
    for (OutputSpec output : outputs()) {
      if (output.store() != null) {
        datasets.add(output.store().dataset());
        output.store().deletions().ifPresent(datasets::add);
      }
    }
    checks().stream()
        .flatMap(spec -> spec.checks().stream())
        .map(Check::quarantine)
        .filter(Objects::nonNull)
        .forEach(datasets::add);
    return List.copyOf(datasets);
  }
}
