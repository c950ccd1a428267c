package dev.millrace.runtime.decide;

import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;

/** What a build does to the rows that a dataset has. */
public enum Effect {
  /** They go. */
  REPLACE,
  /** They stay, and the new rows are added. */
  APPEND,
  /** Those that the new rows match are replaced. */
  REVISE,
  /** They stay, and the new rows are left out, since the dataset has them already. */
  KEEP;

  /** The mode that an output declares, with {@code AUTO} resolved. */
  public static WriteMode declaredMode(TransformDefinition transform, StoreSpec store) {
    if (store.mode() != WriteMode.AUTO) {
      return store.mode();
    }
    return transform.incremental().isPresent() ? WriteMode.APPEND : WriteMode.OVERWRITE;
  }

  /** Whether a transform may build on earlier rows, as far as its declaration tells. */
  public static boolean mayAccumulate(TransformDefinition transform) {
    return transform.outputs().stream()
        .anyMatch(
            output ->
                output.store() != null
                    && (transform.incremental().isPresent()
                        || !output.isReturned()
                        || declaredMode(transform, output.store()) != WriteMode.OVERWRITE));
  }
}
