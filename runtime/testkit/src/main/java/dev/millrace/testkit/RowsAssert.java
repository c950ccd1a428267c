package dev.millrace.testkit;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.compare.Difference;
import dev.millrace.runtime.compare.SchemaChange;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on a dataset's or a result's rows. Columns are matched by name, numbers by value, and
 * doubles may differ in their last bits.
 */
public final class RowsAssert extends AbstractAssert<RowsAssert, MemorySource> {
  private RowsAssert(MemorySource actual) {
    super(actual, RowsAssert.class);
  }

  public static RowsAssert assertThatRows(MemorySource actual) {
    return new RowsAssert(actual);
  }

  /** Goes on with only these columns. */
  public RowsAssert onColumns(String... columns) {
    return new RowsAssert(ColumnSelection.of(actual, List.of(columns)));
  }

  /** Exactly these columns and rows, in any order. See {@link Rows#table} for the text. */
  public RowsAssert hasRows(String table) {
    return hasRows(Rows.table(table));
  }

  /** Exactly these columns and rows, in any order. */
  public RowsAssert hasRows(Rows expected) {
    return requireSame(
        "does not have the expected rows",
        expected,
        compare(expected.read(actual.schema()), actual));
  }

  /** As {@link #hasRows(String)}, and in this order, which only a final {@code orderBy} defines. */
  public RowsAssert hasRowsInOrder(String table) {
    return hasRowsInOrder(Rows.table(table));
  }

  public RowsAssert hasRowsInOrder(Rows expected) {
    hasRows(expected);
    MemorySource wanted = expected.read(actual.schema());
    return requireSame(
        "has the expected rows in another order",
        expected,
        compare(numbered(wanted), numbered(actual)));
  }

  /** These rows among others. */
  public RowsAssert containsRows(String table) {
    return containsRows(Rows.table(table));
  }

  public RowsAssert containsRows(Rows expected) {
    Difference all = compare(expected.read(actual.schema()), actual);
    return requireSame(
        "lacks rows",
        expected,
        new Difference(
            all.schemaChanges(), all.before(), all.after(), all.removed(), List.of(), List.of()));
  }

  /** Exactly these names and types in this order, written as {@code "id: long, name: string"}. */
  public RowsAssert hasSchema(String columns) {
    Schema expected = Schema.parse(columns);
    if (!expected.equals(actual.schema())) {
      throw failureWithActualExpected(
          actual.schema().toString(),
          expected.toString(),
          "'%s' has the schema%n  %s%nand not%n  %s",
          actual.name(),
          actual.schema(),
          expected);
    }
    return this;
  }

  public RowsAssert hasRowCount(long expected) {
    if (actual.rowCount() != expected) {
      throw failureWithActualExpected(
          actual.rowCount(),
          expected,
          "'%s' has %s rows, not %s",
          actual.name(),
          actual.rowCount(),
          expected);
    }
    return this;
  }

  public RowsAssert isEmpty() {
    return hasRows(Rows.of(new MemorySource("no rows", actual.schema(), List.of())));
  }

  static Difference compare(Source expected, Source actual) {
    return Difference.between(expected, actual).toleratingRounding();
  }

  private RowsAssert requireSame(String complaint, Rows expected, Difference difference) {
    List<SchemaChange> columns =
        difference.schemaChanges().stream()
            .filter(
                change ->
                    change.before() == null
                        || change.after() == null
                        || expected.statesTypeOf(change.column()))
            .toList();
    if (columns.isEmpty() && difference.removed().isEmpty() && difference.added().isEmpty()) {
      return this;
    }
    // Another type may be why rows that print alike differ.
    throw failure(
        "'%s' %s:%n%s",
        actual.name(),
        complaint,
        DifferenceText.of(difference, columns.isEmpty() ? difference.schemaChanges() : columns));
  }

  private static MemorySource numbered(MemorySource rows) {
    List<List<@Nullable Object>> numbered = new ArrayList<>();
    for (List<@Nullable Object> row : rows.read().toRows()) {
      List<@Nullable Object> cells = new ArrayList<>(row);
      cells.add(0, numbered.size() + 1);
      numbered.add(cells);
    }
    return MemorySource.ofRows(
        rows.name(), Schema.of(new Field("#", Type.INT)).plus(rows.schema().fields()), numbered);
  }
}
