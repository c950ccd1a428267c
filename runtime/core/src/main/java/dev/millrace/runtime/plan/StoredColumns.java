package dev.millrace.runtime.plan;

import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.KeySpec;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spelling.Names;
import dev.millrace.runtime.engine.PlanNodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Holds an output's columns to its declaration, in planning or, failing that, in the run. */
public final class StoredColumns {
  private StoredColumns() {}

  /** Why rows with this schema cannot be stored as declared, each with its remedy. */
  public static List<String> problems(StoreSpec store, Schema rows) {
    List<String> problems = new ArrayList<>();
    Consumer<String> reject = problem -> problems.add("'" + store.dataset() + "' " + problem);
    for (String name : Declarations.repeated(rows.names())) {
      reject.accept("would have two columns named '" + name + "'. Rename or drop one.");
    }
    for (Field field : rows.fields()) {
      if (isUntyped(field.type())) {
        reject.accept(
            "would have the column '%s' of type %s, which cannot be stored. Cast the null to a type."
                .formatted(field.name(), field.type()));
      }
    }
    checkKeys(store, rows, reject);
    Schema stored = of(store, rows);
    for (String column : store.partitionBy()) {
      typeOf(column, "partition", stored, reject)
          .filter(type -> type.kind().isNested() || type.kind() == Type.Kind.BINARY)
          .ifPresent(
              type ->
                  reject.accept(
                      "cannot be partitioned by '%s', a %s. Choose a plain column."
                          .formatted(column, type)));
    }
    if (problems.isEmpty() && stored.size() <= store.partitionBy().size()) {
      reject.accept(
          "needs a column that is not a partition column. Add one, or partition by fewer.");
    }
    return problems;
  }

  /**
   * Fails with the {@link #problems}, which planning has reported wherever it could learn the
   * schema.
   */
  public static void require(StoreSpec store, Schema rows) {
    List<String> problems = problems(store, rows);
    if (!problems.isEmpty()) {
      throw new SchemaException(String.join("\n", problems));
    }
  }

  /** Stored rows with the column that is given to the output and not stored, for checks to name. */
  public static Frame asGiven(StoreSpec store, Frame stored) {
    String deleteWhen = store.keys().deleteWhen();
    return deleteWhen == null || stored.schema().contains(deleteWhen)
        ? stored
        : stored.withColumn(deleteWhen, lit(false));
  }

  /** The dataset's columns when it is written from rows with this schema. */
  public static Schema of(StoreSpec store, Schema rows) {
    KeySpec keys = store.keys();
    Schema kept =
        new Schema(
            rows.fields().stream()
                .filter(field -> !field.name().equalsIgnoreCase(keys.deleteWhen()))
                .toList());
    if (store.mode() != WriteMode.HISTORY) {
      return kept;
    }
    int order = keys.orderBy() == null ? -1 : rows.indexOf(keys.orderBy());
    Type time = order < 0 ? Type.TIMESTAMP : rows.type(order);
    return kept.plus(List.of(new Field(keys.validFrom(), time), new Field(keys.validTo(), time)));
  }

  private static void checkKeys(StoreSpec store, Schema rows, Consumer<String> reject) {
    KeySpec keys = store.keys();
    for (String column : keys.columns()) {
      typeOf(column, "key", rows, reject)
          .filter(type -> type.kind() == Type.Kind.MAP)
          .ifPresent(
              type ->
                  reject.accept(
                      "cannot have the map '" + column + "' as a key. Choose a plain column."));
    }
    Optional.ofNullable(keys.orderBy())
        .flatMap(column -> typeOf(column, "orderBy", rows, reject))
        .filter(type -> type.kind().isNested())
        .ifPresent(
            type ->
                reject.accept(
                    "cannot order changes by a " + type + ". Choose a time or a number."));
    Optional.ofNullable(keys.deleteWhen())
        .flatMap(column -> typeOf(column, "deleteWhen", rows, reject))
        .filter(type -> !type.equals(Type.BOOLEAN))
        .ifPresent(
            type ->
                reject.accept(
                    "needs a boolean as deleteWhen, but '%s' is %s. Compute one with withColumn."
                        .formatted(keys.deleteWhen(), type)));
    for (String column : List.of(keys.validFrom(), keys.validTo())) {
      if (store.mode() == WriteMode.HISTORY && rows.contains(column)) {
        reject.accept(
            "already has the column '"
                + column
                + "', which HISTORY adds. Rename it, or set validFrom and validTo.");
      }
    }
  }

  private static Optional<Type> typeOf(
      String column, String role, Schema schema, Consumer<String> reject) {
    if (!schema.contains(column)) {
      reject.accept(
          "has no %s column '%s'%s. Its columns are %s."
              .formatted(role, column, Names.hint(column, schema.names()), schema.names()));
      return Optional.empty();
    }
    return Optional.of(schema.type(schema.indexOf(column)));
  }

  private static boolean isUntyped(Type type) {
    return type.kind() == Type.Kind.NULL
        || PlanNodes.parts(type).stream().anyMatch(StoredColumns::isUntyped);
  }
}
