package dev.millrace.runtime.compare;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.spi.DataFile;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How two sets of rows differ, whatever their order. A row that is there twice counts twice. Rows
 * are compared in the columns that both sides have, and are lists of Java values in that order.
 *
 * @param before the shared columns, with the types of {@code removed} rows
 * @param after the same columns, with the types of {@code added} rows
 * @param changed empty until {@link #byKey} pairs rows up
 */
public record Difference(
    List<SchemaChange> schemaChanges,
    Schema before,
    Schema after,
    List<List<@Nullable Object>> removed,
    List<List<@Nullable Object>> added,
    List<Change> changed) {

  /** Two rows with one key. */
  public record Change(List<@Nullable Object> before, List<@Nullable Object> after) {
    /** The positions of the values that differ. */
    public List<Integer> columns() {
      return IntStream.range(0, before.size())
          .filter(i -> !Objects.equals(Canonical.of(before.get(i)), Canonical.of(after.get(i))))
          .boxed()
          .toList();
    }
  }

  /** Compares exactly. It holds the distinct rows of {@code before} in memory. */
  public static Difference between(Source before, Source after) {
    SharedColumns shared = SharedColumns.of(before.schema(), after.schema());
    Map<List<@Nullable Object>, Integer> unmatched = new HashMap<>();
    forEachRow(
        before, shared.before(), row -> unmatched.merge(Canonical.row(row), 1, Integer::sum));
    List<List<@Nullable Object>> added = new ArrayList<>();
    forEachRow(
        after,
        shared.after(),
        row -> {
          if (!take(unmatched, row)) {
            added.add(row);
          }
        });
    List<List<@Nullable Object>> removed = new ArrayList<>();
    if (!unmatched.isEmpty()) {
      forEachRow(
          before,
          shared.before(),
          row -> {
            if (take(unmatched, row)) {
              removed.add(row);
            }
          });
    }
    return new Difference(
        SchemaChange.between(before.schema(), after.schema()),
        before.schema().select(shared.before()),
        after.schema().select(shared.after()),
        removed,
        added,
        List.of());
  }

  /** Compares two versions, and reads only the files that they do not share. */
  public static Difference between(String name, TableVersion before, TableVersion after) {
    if (!before.id().equals(after.id()) || !before.schema().equals(after.schema())) {
      return between(before.read(name), after.read(name));
    }
    return between(ownRows(name, before, after), ownRows(name, after, before));
  }

  /** Leaves out rows whose doubles agree to nine digits, as sums in another order do. */
  public Difference toleratingRounding() {
    List<List<@Nullable Object>> stillRemoved = new ArrayList<>(removed);
    List<List<@Nullable Object>> stillAdded = new ArrayList<>(added);
    NearRows.cancel(stillRemoved, stillAdded);
    return new Difference(schemaChanges, before, after, stillRemoved, stillAdded, changed);
  }

  /** Makes a change of each removed and added row that have the same key. Null matches null. */
  public Difference byKey(List<String> key) {
    List<Integer> columns = key.stream().map(this::keyColumn).toList();
    Function<List<@Nullable Object>, List<@Nullable Object>> keyOf =
        row -> Canonical.row(columns.stream().map(row::get).toList());
    Map<List<@Nullable Object>, Deque<List<@Nullable Object>>> unpaired = new LinkedHashMap<>();
    for (List<@Nullable Object> row : removed) {
      unpaired.computeIfAbsent(keyOf.apply(row), same -> new ArrayDeque<>(1)).add(row);
    }
    List<List<@Nullable Object>> stillAdded = new ArrayList<>();
    List<Change> changes = new ArrayList<>(changed);
    for (List<@Nullable Object> row : added) {
      Deque<List<@Nullable Object>> earlier = unpaired.get(keyOf.apply(row));
      if (earlier == null || earlier.isEmpty()) {
        stillAdded.add(row);
      } else {
        changes.add(new Change(earlier.remove(), row));
      }
    }
    List<List<@Nullable Object>> stillRemoved =
        unpaired.values().stream().flatMap(Deque::stream).toList();
    return new Difference(schemaChanges, before, after, stillRemoved, stillAdded, changes);
  }

  public boolean isEmpty() {
    return schemaChanges.isEmpty() && removed.isEmpty() && added.isEmpty() && changed.isEmpty();
  }

  private int keyColumn(String name) {
    if (!after.contains(name)) {
      throw new SchemaException(
          "The key '"
              + name
              + "' is not a column of both sides"
              + Names.hint(name, after.names())
              + ". They share: "
              + String.join(", ", after.names()));
    }
    return after.indexOf(name);
  }

  private static Source ownRows(String name, TableVersion version, TableVersion other) {
    Set<String> shared = other.files().stream().map(DataFile::identity).collect(Collectors.toSet());
    return version.read(
        name,
        version.files().stream().filter(file -> !shared.contains(file.identity())).toList(),
        null);
  }

  private static boolean take(
      Map<List<@Nullable Object>, Integer> counts, List<@Nullable Object> row) {
    List<@Nullable Object> canonical = Canonical.row(row);
    Integer count = counts.remove(canonical);
    if (count != null && count > 1) {
      counts.put(canonical, count - 1);
    }
    return count != null;
  }

  private static void forEachRow(
      Source source, List<Integer> columns, Consumer<List<@Nullable Object>> action) {
    try (BatchReader reader = source.read()) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        Batch selected = batch.select(columns);
        for (int row = 0; row < selected.rows(); row++) {
          action.accept(selected.row(row));
        }
      }
    }
  }
}
