package dev.millrace.runtime.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.runtime.plan.BatchRule.Role;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Puts frames of type {@code F} to the {@link BatchRule}. */
abstract class BatchCases<F> {
  static final String ORDERS = "k: string, v: long, ts: long";
  static final String NAMES = "k: string, name: string";
  static final StoreSpec APPEND = store(WriteMode.APPEND, KeySpec.NONE);
  static final StoreSpec OVERWRITE = store(WriteMode.OVERWRITE, KeySpec.NONE);
  static final StoreSpec MERGE = store(WriteMode.MERGE, KeySpec.of("k"));
  static final StoreSpec PARTITIONS =
      new StoreSpec(
          new DatasetName("out"), WriteMode.REPLACE_PARTITIONS, List.of("k"), KeySpec.NONE, true);

  private final IdentityHashMap<Plan, Role> roles = new IdentityHashMap<>();

  abstract F frame(Plan plan);

  abstract Plan plan(F frame);

  private static StoreSpec store(WriteMode mode, KeySpec keys) {
    return Planning.store("out", mode, keys);
  }

  /** The role is an inner node's, as after an input's checks. What lies below it is not judged. */
  F rows(Role role, String schema) {
    Plan plan =
        new Plan.Limit(
            new Plan.Scan(new MemorySource("rows", Schema.parse(schema), List.of())), 0, 5);
    roles.put(plan, role);
    return frame(plan);
  }

  private Optional<String> problem(StoreSpec store, F frame) {
    TransformDefinition transform =
        TransformDefinition.builder("t").input("in").incremental().output(store).build();
    return BatchRule.problem(
        transform, store, store.mode(), plan(frame), node -> roles.getOrDefault(node, Role.OTHER));
  }

  void allowed(StoreSpec store, F frame) {
    assertThat(problem(store, frame)).isEmpty();
  }

  void refused(StoreSpec store, F frame, BatchFault fault) {
    assertThat(problem(store, frame)).hasValue(fault.message(store.dataset()));
  }
}
