package dev.millrace.api;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule that an input or an output must keep. It is judged before the commit, and fails the
 * transform unless told otherwise.
 *
 * <p>A row whose condition is null passes, as in SQL. Keys and aggregates are judged on the whole
 * dataset as it would be after the write.
 *
 * @param quarantine the dataset for rows that break the rule, when the action is {@code QUARANTINE}
 */
public record Check(String name, Rule rule, Action action, @Nullable DatasetName quarantine) {
  /** What happens when the rule is broken. */
  public enum Action {
    FAIL,
    WARN,
    DROP,
    QUARANTINE;

    /** Whether rows that break the rule are left out. */
    public boolean removesRows() {
      return this == DROP || this == QUARANTINE;
    }
  }

  /** What is checked. */
  public sealed interface Rule {}

  /** Holds for each row. */
  public record Condition(Expr holds) implements Rule {}

  /** Each row's values occur in an input of the same transform, unless one of them is null. */
  public record Reference(List<String> columns, String input, List<String> inputColumns)
      implements Rule {}

  /**
   * No two rows have the same values. With {@code required}, a null breaks the rule; without, it
   * exempts its row.
   */
  public record Key(List<String> columns, boolean required) implements Rule {}

  /** A condition over aggregates of all rows. */
  public record Aggregate(Expr holds) implements Rule {}

  /** These columns are there, with these types; with {@code exact}, no others are. */
  public record Contract(Schema schema, boolean exact) implements Rule {}

  public Check {
    if (action.removesRows() && (rule instanceof Aggregate || rule instanceof Contract)) {
      throw new MillraceException(
          "Check '"
              + name
              + "' is about the whole dataset, so it has no rows to drop or quarantine. Let it fail or use orWarn().");
    }
  }

  public static Check that(String name, Expr condition) {
    return failing(name, new Condition(condition));
  }

  public static Check notNull(String column, String... more) {
    List<String> columns = all(column, more);
    return that(
        label("not_null", columns),
        columns.stream().map(each -> col(each).isNotNull()).reduce(Expr::and).orElseThrow());
  }

  public static Check unique(String column, String... more) {
    return failing(label("unique", all(column, more)), new Key(all(column, more), false));
  }

  /** Unique and never null. */
  public static Check primaryKey(String column, String... more) {
    return failing(label("primary_key", all(column, more)), new Key(all(column, more), true));
  }

  public static Check allowedValues(String column, Object... values) {
    return that(label("allowed_values", List.of(column)), col(column).isIn(values));
  }

  /** Both bounds are allowed. */
  public static Check range(String column, Object least, Object greatest) {
    return that(label("range", List.of(column)), col(column).between(least, greatest));
  }

  /** The whole text matches a Java regular expression. */
  public static Check pattern(String column, String regex) {
    return that(label("pattern", List.of(column)), col(column).rlike("\\A(?:" + regex + ")\\z"));
  }

  /** The input is named as the transform names it: by its alias or its transform. */
  public static Check references(String column, String input, String inputColumn) {
    return references(List.of(column), input, List.of(inputColumn));
  }

  public static Check references(List<String> columns, String input, List<String> inputColumns) {
    if (columns.isEmpty() || columns.size() != inputColumns.size()) {
      throw new MillraceException(
          "A reference into '"
              + input
              + "' needs as many columns on each side, but has "
              + columns
              + " and "
              + inputColumns
              + ".");
    }
    return failing(
        label("references", columns),
        new Reference(List.copyOf(columns), input, List.copyOf(inputColumns)));
  }

  /** Both bounds are allowed. */
  public static Check rowCount(long least, long greatest) {
    return aggregate("row_count", count().between(least, greatest));
  }

  public static Check rowCountAtLeast(long least) {
    return aggregate("row_count", count().ge(least));
  }

  /** A bound such as {@code sum("amount").lt(1_000_000)}. */
  public static Check aggregate(String name, Expr condition) {
    return failing(name, new Aggregate(condition));
  }

  /** Exactly these columns and types, in any order. */
  public static Check schema(Schema schema) {
    return failing("schema", new Contract(schema, true));
  }

  /** At least these columns and types. */
  public static Check hasColumns(Schema schema) {
    return failing("has_columns", new Contract(schema, false));
  }

  public Check named(String newName) {
    return new Check(newName, rule, action, quarantine);
  }

  /** Reports a broken rule and goes on. */
  public Check orWarn() {
    return new Check(name, rule, Action.WARN, null);
  }

  /** Leaves out the rows that break the rule. */
  public Check orDrop() {
    return new Check(name, rule, Action.DROP, null);
  }

  /**
   * Moves the rows that break the rule to a dataset, with the names of the checks that they broke
   * in {@code failed_checks}.
   */
  public Check orQuarantine(String alias) {
    return new Check(name, rule, Action.QUARANTINE, new DatasetName(alias));
  }

  private static Check failing(String name, Rule rule) {
    return new Check(name, rule, Action.FAIL, null);
  }

  private static List<String> all(String first, String[] more) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toList();
  }

  private static String label(String kind, List<String> columns) {
    return kind + "(" + String.join(", ", columns) + ")";
  }
}
