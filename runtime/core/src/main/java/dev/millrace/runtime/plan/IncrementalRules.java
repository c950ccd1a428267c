package dev.millrace.runtime.plan;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.plan.Plan;
import dev.millrace.runtime.source.SourceSpec;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Rejects incremental declarations that would lose or double rows. */
final class IncrementalRules {
  private IncrementalRules() {}

  static void check(Node node) {
    TransformDefinition transform = node.definition();
    node.bindings.forEach((input, binding) -> checkBatchIsNotTakenForAll(node, input, binding));
    transform.inputs().forEach(input -> checkChanges(node, input));
    if (transform.incremental().isEmpty()) {
      return;
    }
    if (transform.outputs().stream().allMatch(output -> output.store() == null)) {
      node.reject(
          "it is @Incremental but stores nothing, so it cannot remember what it has read. Add @Output.");
    }
    for (InputSpec input : transform.inputs()) {
      if (BatchRule.hasAddedRows(input)) {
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

  private static void checkChanges(Node node, InputSpec input) {
    TransformDefinition transform = node.definition();
    boolean resumes = transform.incremental().isPresent() && BatchRule.hasAddedRows(input);
    if (input.changes() && !resumes) {
      node.reject(
          "its input '%s' has changes = true, which needs an @Incremental transform and no snapshot = true."
              .formatted(input.name()));
    } else if (input.changes() && input.delivery() != InputSpec.Delivery.HANDLE) {
      node.reject(
          "its input '%s' has changes = true, and a frame would lack the rows that went. Take an InputHandle, and call added() and removed()."
              .formatted(input.name()));
    } else if (resumes
        && !input.changes()
        && isMerged(node, input)
        && stores(transform).anyMatch(store -> store.mode() == WriteMode.HISTORY)) {
      node.reject(
          "it keeps a HISTORY of '%s', which is a MERGE table, and would stop at its first update. Take it as an InputHandle with @Input(changes = true), or drop @Incremental to read all of it."
              .formatted(input.name()));
    }
  }

  private static boolean isMerged(Node node, InputSpec input) {
    Node producer = node.producers.get(input.name());
    return producer != null
        && node.bindings.get(input.name()) instanceof Binding.FromDataset from
        && stores(producer.definition())
            .anyMatch(
                store -> store.dataset().equals(from.dataset()) && store.mode() == WriteMode.MERGE);
  }

  private static Stream<StoreSpec> stores(TransformDefinition transform) {
    return transform.outputs().stream().flatMap(output -> Stream.ofNullable(output.store()));
  }

  private static void checkHasVersions(Node node, String input) {
    Binding binding = node.bindings.get(input);
    if (binding instanceof Binding.FromResult from) {
      node.reject(
          "its input '%s' is not stored, so it has no versions and no added rows. Make %s @Incremental with an @Output, or read it with snapshot = true."
              .formatted(input, from.step().name()));
    } else if (binding instanceof Binding.FromSource from
        && isDatabase(from.spec())
        && !from.spec().options().containsKey("cursor")) {
      node.reject(
          "its input '%s' is a database, which has no versions and no added rows. Read it with snapshot = true. Or give the source a 'cursor'."
              .formatted(input));
    }
  }

  /** The URL may be a secret that is filled in later, so the options tell too. */
  private static boolean isDatabase(SourceSpec source) {
    return source.path().startsWith("jdbc:")
        || Stream.of("query", "table").anyMatch(source.options()::containsKey);
  }

  /**
   * What the declaration alone shows, so that it holds for transforms that planning cannot call.
   */
  private static void checkKeepsEarlierRows(Node node, StoreSpec store) {
    TransformDefinition transform = node.definition();
    List<InputSpec> frames =
        transform.inputs().stream()
            .filter(input -> input.delivery() != InputSpec.Delivery.VALUE)
            .toList();
    boolean seesOnlyBatch =
        !frames.isEmpty()
            && frames.stream()
                .allMatch(
                    input -> input.delivery() == InputSpec.Delivery.FRAME && !input.snapshot())
            && transform.outputs().stream()
                .noneMatch(output -> output.delivery() == OutputSpec.Delivery.HANDLE);
    if (!seesOnlyBatch || transform.incremental().orElseThrow().perBatch()) {
      return;
    }
    if (store.mode() == WriteMode.OVERWRITE) {
      node.reject(BatchFault.OVERWRITE.message(store.dataset()));
    } else if (store.mode() == WriteMode.REPLACE_PARTITIONS && !store.wholePartitions()) {
      node.reject(BatchFault.PARTITIONS.message(store.dataset()));
    }
  }

  /** Holds the plans of a dry call to the {@link BatchRule}. */
  static List<Problem> problems(TransformDefinition transform, DryCall.Result call) {
    IdentityHashMap<Plan, BatchRule.Role> roles = new IdentityHashMap<>();
    for (InputSpec input : transform.inputs()) {
      roles.put(
          call.inputs().get(input.name()),
          input.snapshot() ? BatchRule.Role.WHOLE : BatchRule.Role.ADDED);
    }
    List<Problem> problems = new ArrayList<>();
    for (OutputSpec output : transform.outputs()) {
      StoreSpec store = output.store();
      Plan plan = call.outputs().get(output.name());
      if (store != null && plan != null) {
        BatchRule.problem(
                transform,
                store,
                store.mode() == WriteMode.AUTO ? WriteMode.APPEND : store.mode(),
                plan,
                node -> roles.getOrDefault(node, BatchRule.Role.OTHER))
            .ifPresent(message -> problems.add(Problem.of(transform, message)));
      }
    }
    return problems;
  }
}
