package dev.millrace.runtime.plan;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.runtime.source.SourceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rejects incremental declarations that would lose rows, and warns of ones that double them. */
final class IncrementalRules {
  private IncrementalRules() {}

  /** The inputs that are plain frames of the rows gained since the last run. */
  static List<String> addedInputs(TransformDefinition transform) {
    return transform.inputs().stream()
        .filter(
            input ->
                transform.incremental().isPresent()
                    && input.delivery() == InputSpec.Delivery.FRAME
                    && !input.snapshot())
        .map(InputSpec::name)
        .toList();
  }

  static void check(Node node) {
    TransformDefinition transform = node.definition();
    node.bindings.forEach((input, binding) -> checkBatchIsNotTakenForAll(node, input, binding));
    if (transform.incremental().isEmpty()) {
      return;
    }
    if (transform.outputs().stream().allMatch(output -> output.store() == null)) {
      node.reject(
          "it is @Incremental but stores nothing, so it cannot remember what it has read. Add @Output.");
    }
    for (InputSpec input : transform.inputs()) {
      if (!input.snapshot() && input.delivery() != InputSpec.Delivery.VALUE) {
        checkHasVersions(node, input.name());
      }
    }
    for (OutputSpec output : transform.outputs()) {
      if (output.store() != null) {
        checkKeepsEarlierRows(node, output.store());
      }
    }
  }

  private static void checkBatchIsNotTakenForAll(Node node, String input, Binding binding) {
    if (binding instanceof Binding.FromResult from
        && from.step().definition().incremental().isPresent()
        && !from.step().definition().datasets().isEmpty()) {
      node.reject(
          "its input '%s' is an unstored result of the incremental %s, and would hold only the last batch. Store it with @Output."
              .formatted(input, from.step().name()));
    }
  }

  private static void checkHasVersions(Node node, String input) {
    Binding binding = node.bindings.get(input);
    if (binding instanceof Binding.FromResult from) {
      node.reject(
          "its input '%s' is not stored, so it has no versions and no added rows. Make %s @Incremental with an @Output, or read it with snapshot = true."
              .formatted(input, from.step().name()));
    } else if (binding instanceof Binding.FromSource from && isDatabase(from.spec())) {
      node.reject(
          "its input '%s' is a database, which has no versions and no added rows. Read it with snapshot = true."
              .formatted(input));
    }
  }

  /** The URL may be a secret that is filled in later, so the options tell too. */
  private static boolean isDatabase(SourceSpec source) {
    return source.path().startsWith("jdbc:")
        || Stream.of("query", "table").anyMatch(source.options()::containsKey);
  }

  private static void checkKeepsEarlierRows(Node node, StoreSpec store) {
    TransformDefinition transform = node.definition();
    List<String> added = addedInputs(transform);
    boolean readsBack =
        transform.outputs().stream()
            .anyMatch(output -> output.delivery() == OutputSpec.Delivery.HANDLE);
    if (added.isEmpty()) {
      return;
    }
    long frames =
        transform.inputs().stream()
            .filter(input -> input.delivery() != InputSpec.Delivery.VALUE)
            .count();
    if (store.mode() == WriteMode.OVERWRITE && added.size() == frames && !readsBack) {
      node.reject(
          "'%s' is overwritten from nothing but added rows, so it would keep only the last batch."
                  .formatted(store.dataset())
              + " Use the default mode, which appends, or take an OutputHandle and combine the batch with previous().");
    } else if (store.mode() == WriteMode.REPLACE_PARTITIONS && !store.wholePartitions()) {
      node.reject(
          "'%s' replaces partitions with the added rows of '%s', which would wipe their earlier rows."
                  .formatted(store.dataset(), added.get(0))
              + " If each batch holds whole partitions, declare wholePartitions = true; otherwise append or merge.");
    }
  }

  static List<Problem> warnings(TransformDefinition transform) {
    List<Problem> warnings = new ArrayList<>();
    boolean readsRows =
        transform.inputs().stream().anyMatch(input -> input.delivery() != InputSpec.Delivery.VALUE);
    for (OutputSpec output : transform.outputs()) {
      if (readsRows
          && transform.incremental().isEmpty()
          && output.store() != null
          && output.store().mode() == WriteMode.APPEND) {
        warnings.add(
            Problem.of(
                transform,
                "whenever an input changes, it appends all input rows to '%s' again."
                        .formatted(output.store().dataset())
                    + " To add each row once, mark it @Incremental. For a history of snapshots, also read with snapshot = true."));
      }
    }
    return warnings;
  }
}
