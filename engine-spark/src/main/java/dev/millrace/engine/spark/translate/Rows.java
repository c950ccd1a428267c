package dev.millrace.engine.spark.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** A translated plan, whose output has the columns of Millrace's plan by position. */
record Rows(LogicalPlan plan, List<Attribute> columns) {
  static Rows of(LogicalPlan plan) {
    return new Rows(plan, Catalyst.list(plan.output()));
  }

  TermTranslator terms() {
    return new TermTranslator(columns);
  }

  /** The same columns from a node on top of this one. */
  Rows under(LogicalPlan parent) {
    return new Rows(parent, columns);
  }

  /** Each column gets an id of its own, so that a join's two sides never share one. */
  Rows project(List<? extends Expression> values, List<String> names) {
    Set<Expression> passed = new HashSet<>();
    List<NamedExpression> named = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Expression value = values.get(i);
      boolean unchanged =
          value instanceof Attribute column
              && column.name().equals(names.get(i))
              && passed.add(column);
      named.add(unchanged ? (Attribute) value : Catalyst.alias(value, names.get(i)));
    }
    return named.equals(columns) ? this : of(new Project(Catalyst.seq(named), plan));
  }

  /** The same rows as columns with new ids, for a leaf that a plan may read twice. */
  Rows renewed() {
    List<Alias> aliases =
        columns.stream().map(column -> Catalyst.alias(column, column.name())).toList();
    return of(new Project(Catalyst.seq(aliases), plan));
  }

  /**
   * These columns and then one for each key, since Spark wants the keys of groups and windows as
   * columns.
   */
  Rows withKeys(List<Expression> keys) {
    List<NamedExpression> named = new ArrayList<>(columns);
    // Spark drops an alias that repeats its column's name, and a union then has the column twice.
    keys.forEach(
        key ->
            named.add(
                Catalyst.alias(
                    key, key instanceof Attribute column ? "key of " + column.name() : "key")));
    return keys.isEmpty() ? this : of(new Project(Catalyst.seq(named), plan));
  }

  List<Attribute> last(int count) {
    return columns.subList(columns.size() - count, columns.size());
  }
}
