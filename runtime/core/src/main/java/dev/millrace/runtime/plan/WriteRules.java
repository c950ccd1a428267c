package dev.millrace.runtime.plan;

import dev.millrace.api.Check;
import dev.millrace.api.CheckSpec;
import dev.millrace.api.InputSpec;
import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rejects stored outputs whose declarations do not fit their write mode. */
final class WriteRules {
  private WriteRules() {}

  static void check(Node node) {
    for (OutputSpec output : node.definition().outputs()) {
      StoreSpec store = output.store();
      if (store != null) {
        Consumer<String> reject = problem -> node.reject("'" + store.dataset() + "' " + problem);
        checkKeys(store, reject);
        checkPartitions(store, reject);
        checkCloseMissing(node.definition(), store, reject);
        if (output.delivery() == OutputSpec.Delivery.VALUE) {
          reject.accept("is given a value, but only frames can be stored.");
        } else if (output.delivery() == OutputSpec.Delivery.EMITTER) {
          checkEmitter(store.mode(), node.definition().incremental().isPresent(), reject);
          checkEmitterChecks(node.definition(), output, reject);
        }
      } else if (!output.isReturned()) {
        node.reject("the output '" + output.name() + "' has no dataset to write to. Give it one.");
      }
    }
  }

  private static void checkEmitter(WriteMode mode, boolean incremental, Consumer<String> reject) {
    if (mode.isKeyed()) {
      reject.accept(
          "has an emitter, which cannot write in mode "
              + mode
              + ". Set mode = WriteMode.APPEND, or return one frame.");
    } else if (mode == WriteMode.OVERWRITE || (mode == WriteMode.AUTO && !incremental)) {
      reject.accept("would be overwritten by each emitted batch. Set mode = WriteMode.APPEND.");
    }
  }

  private static void checkEmitterChecks(
      TransformDefinition transform, OutputSpec output, Consumer<String> reject) {
    transform.checks().stream()
        .filter(spec -> spec.side() == CheckSpec.Side.OUTPUT && spec.target().equals(output.name()))
        .flatMap(spec -> spec.checks().stream())
        .filter(
            check -> check.rule() instanceof Check.Aggregate && check.action() == Check.Action.FAIL)
        .forEach(
            check ->
                reject.accept(
                    "has an emitter, so readers would see its rows before the check '%s' could fail them. Return one frame, or make the check orWarn()."
                        .formatted(check.name())));
  }

  private static void checkKeys(StoreSpec store, Consumer<String> reject) {
    KeySpec keys = store.keys();
    WriteMode mode = store.mode();
    if (mode != WriteMode.MERGE && mode != WriteMode.HISTORY) {
      if (!keys.columns().isEmpty() || keys.orderBy() != null || keys.deleteWhen() != null) {
        reject.accept(
            "has keys, orderBy or deleteWhen, which mode "
                + mode
                + " would ignore. Set mode to MERGE or HISTORY.");
      }
    } else if (keys.columns().isEmpty()) {
      reject.accept("is written in mode " + mode + " but has no keys. Name them: keys = \"id\".");
    }
    if (mode != WriteMode.HISTORY
        && !(keys.validFrom().equals(KeySpec.NONE.validFrom())
            && keys.validTo().equals(KeySpec.NONE.validTo()))) {
      reject.accept(
          "has validFrom or validTo, which only mode HISTORY adds. Set that mode, or remove them.");
    }
    List<String> roles = new ArrayList<>(keys.columns());
    Stream.of(keys.orderBy(), keys.deleteWhen()).filter(Objects::nonNull).forEach(roles::add);
    if (mode == WriteMode.HISTORY) {
      roles.addAll(List.of(keys.validFrom(), keys.validTo()));
    }
    for (String column : Declarations.repeated(roles)) {
      reject.accept(
          "names the column '%s' twice among keys, orderBy, deleteWhen, validFrom and validTo. Give each its own column."
              .formatted(column));
    }
  }

  private static void checkCloseMissing(
      TransformDefinition transform, StoreSpec store, Consumer<String> reject) {
    if (store.keys().closeMissing() && store.mode() != WriteMode.HISTORY) {
      reject.accept(
          "has closeMissing, which only mode HISTORY heeds. Set that mode, or remove it.");
    } else if (store.keys().closeMissing()
        && transform.incremental().filter(spec -> !spec.perBatch()).isPresent()
        && transform.inputs().stream()
            .anyMatch(input -> !input.snapshot() && input.delivery() != InputSpec.Delivery.VALUE)) {
      reject.accept(
          "has closeMissing and is fed by added rows, so every key that did not change would end. Drop @Incremental, or declare perBatch = true if each batch is a full snapshot.");
    }
  }

  private static void checkPartitions(StoreSpec store, Consumer<String> reject) {
    boolean replaces = store.mode() == WriteMode.REPLACE_PARTITIONS;
    if (replaces && store.partitionBy().isEmpty()) {
      reject.accept(
          "is written in mode REPLACE_PARTITIONS but has no partitions. Name them: partitionBy = \"day\".");
    }
    if (!replaces && store.wholePartitions()) {
      reject.accept(
          "has wholePartitions, which only mode REPLACE_PARTITIONS heeds. Set that mode, or remove it.");
    }
    for (String column : Declarations.repeated(store.partitionBy())) {
      reject.accept("is partitioned by '" + column + "' twice. Name it once.");
    }
  }
}
