package dev.millrace.runtime.write;

import static dev.millrace.api.frame.Functions.*;

import dev.millrace.api.DatasetName;
import dev.millrace.api.KeySpec;
import dev.millrace.api.MillraceException;
import dev.millrace.api.StoreSpec;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.runtime.check.Frames;
import dev.millrace.runtime.plan.StoredColumns;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch of changes to keyed rows: the rows as the dataset stores them, each with whether it
 * deletes its key.
 */
record Changes(DatasetName dataset, KeySpec keys, Schema storedSchema, Frame rows) {
  static final String DELETES = "__deletes";

  static Changes of(StoreSpec store, Frame frame) {
    KeySpec keys = store.keys();

    String deleteWhen = keys.deleteWhen();
    return new Changes(
        store.dataset(),
        keys,
        StoredColumns.of(store, frame.schema()),
        deleteWhen == null
            ? frame.withColumn(DELETES, lit(false))
            : frame.withColumn(DELETES, deletes(deleteWhen)).drop(deleteWhen));
  }

  static Expr deletes(String column) {
    return coalesce(col(column), lit(false));
  }

  List<Field> keyFields() {
    return Frames.select(rows, keys.columns()).schema().fields();
  }

  /** The keys, and the order if there is one. Two changes that share these cannot be told apart. */
  static List<String> moment(KeySpec keys) {
    return Stream.concat(keys.columns().stream(), Stream.ofNullable(keys.orderBy())).toList();
  }

  /**
   * Why it cannot be told which of two changes to a key is the later, if it cannot. An exact repeat
   * of an ordered change is no conflict.
   */
  Optional<String> conflict() {
    String order = keys.orderBy();
    List<String> identity = moment(keys);
    Frame distinct =
        order == null
            ? rows
            : rows.select(
                    rows.schema().fields().stream()
                        .map(
                            field ->
                                Frames.comparable(col(field.name()), field.type()).as(field.name()))
                        .toArray(Expr[]::new))
                .distinct();
    Expr conflict =
        order == null ? col("__rows").gt(1) : col("__rows").gt(1).or(col(order).isNull());
    for (List<@Nullable Object> row :
        Frames.rows(
            distinct
                .groupBy(Frames.columns(identity))
                .agg(count().as("__rows"))
                .filter(conflict)
                .limit(1))) {
      String key = describe(keys.columns(), row);
      Object at = row.get(identity.size() - 1);
      String problem =
          order == null
              ? row.get(identity.size())
                  + " rows have the key "
                  + key
                  + ", and nothing orders them. Name a column in orderBy, or keep one row for each key."
              : at == null
                  ? "a row with the key "
                      + key
                      + " has no "
                      + order
                      + " to order it by. Fill it in, or check it with Check.notNull."
                  : "rows with the key "
                      + key
                      + " differ but have the same "
                      + order
                      + ", "
                      + at
                      + ". Order by a column that tells them apart.";
      return Optional.of("Cannot write '" + dataset + "': " + problem);
    }
    return Optional.empty();
  }

  /**
   * Of the rows that share a {@link #moment}, those of the last batch, as runs would have left
   * them.
   */
  static Frame ofLastBatches(StoreSpec store, Frame numbered) {
    KeySpec keys = store.keys();
    Expr rank = col(Frames.BATCH).cast(Type.LONG);
    if (store.mode() == WriteMode.MERGE && keys.orderBy() != null && keys.deleteWhen() != null) {
      // A merge ignores a row of the same age as its key's deletion.
      rank = rank.plus(when(deletes(keys.deleteWhen()), Integer.MAX_VALUE).otherwise(0));
    }
    return numbered
        .withColumn("__last", max(rank).over(Window.partitionBy(Frames.columns(moment(keys)))))
        .filter(rank.eq(col("__last")))
        .drop("__last", Frames.BATCH);
  }

  /** These changes, and a deletion of each open key that the full {@code snapshot} lacks. */
  Changes closingMissing(Frame snapshot, Frame existing) {
    Frame open =
        existing.schema().contains(keys.validTo())
            ? existing.filter(col(keys.validTo()).isNull())
            : existing;
    Frame missing =
        Frames.matching(
                Frames.select(open, keys.columns()),
                Frames.select(snapshot, keys.columns()),
                JoinType.ANTI)
            .withColumn(DELETES, lit(true));
    String order = keys.orderBy();
    if (order != null) {
      Object taken = momentOf(snapshot, existing, order);
      if (taken == null) {
        return this;
      }
      missing = missing.withColumn(order, lit(taken));
    }
    return new Changes(
        dataset, keys, storedSchema, rows.union(Frames.conform(missing, rows.schema())));
  }

  /** None for a snapshot with no rows. */
  private @Nullable Object momentOf(Frame snapshot, Frame existing, String order) {
    List<@Nullable Object> bounds =
        Frames.aggregate(snapshot, List.of(min(col(order)), max(col(order))));
    Object taken = bounds.get(0);
    if (!Objects.equals(taken, bounds.get(1))) {
      throw new MillraceException(
          "Cannot write '%s': closeMissing needs one %s for the whole snapshot, at which missing keys end, but it runs from %s to %s. Order by the snapshot's date, or leave orderBy out."
              .formatted(dataset, order, taken, bounds.get(1)));
    }
    if (taken != null
        && existing.schema().contains(keys.validFrom())
        && existing
                .filter(greatest(col(keys.validFrom()), col(keys.validTo())).gt(lit(taken)))
                .limit(1)
                .count()
            > 0) {
      throw new MillraceException(
          "Cannot write '%s': the snapshot of %s %s is older than its history, so it cannot be told which keys were missing. Give snapshots in order."
              .formatted(dataset, order, taken));
    }
    return taken;
  }

  /** A key for a message, from a row that starts with its columns. */
  static String describe(List<String> columns, List<@Nullable Object> row) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i) + "=" + row.get(i))
        .collect(Collectors.joining(", "));
  }

  /** The first row of each group, in this order. */
  static Frame firstOfEach(Frame rows, List<String> group, Expr order) {
    return rows.withColumn(
            "__rank", rowNumber().over(Window.partitionBy(Frames.columns(group)).orderBy(order)))
        .filter(col("__rank").eq(1))
        .drop("__rank");
  }

  /** The dataset's columns, with those that the changes add. */
  Schema schemaOnceAppliedTo(@Nullable Frame existing) {
    return SchemaGrowth.extend(
        dataset(), existing == null ? Schema.of() : existing.schema(), storedSchema());
  }
}
