package dev.millrace.runtime.store;

import dev.millrace.api.KeySpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.WriteMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a dataset was to the build that wrote it.
 *
 * @param mode the declared mode, with {@code AUTO} resolved. Null for a quarantine or a change log,
 *     and where the build's recipe is not known
 * @param place its position among the transform's outputs
 * @param keys how the mode matches rows
 * @param appended whether the build added rows, which a handle can choose in any mode
 */
public record Role(
    @Nullable WriteMode mode, int place, String keys, List<String> partitionBy, boolean appended) {
  public static final Role SIDE = new Role(null, 0, "", List.of(), false);

  public static Role of(
      TransformDefinition transform, StoreSpec store, WriteMode declared, boolean appended) {
    int place = transform.outputs().stream().map(OutputSpec::store).toList().indexOf(store);
    KeySpec keys = store.keys();
    List<?> matching =
        declared == WriteMode.REPLACE_PARTITIONS
            ? store.partitionBy()
            : Arrays.asList(
                keys.columns(),
                keys.orderBy(),
                keys.deleteWhen(),
                keys.validFrom(),
                keys.validTo());
    return new Role(
        declared,
        place,
        declared.isKeyed() ? matching.toString() : "",
        store.partitionBy(),
        appended);
  }
}
