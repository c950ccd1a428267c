package dev.millrace.sql.query;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinCriteriaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationExtensionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotClauseContext;
import org.jspecify.annotations.Nullable;

/** Checks a {@code FROM} clause. Tables are joined as written; the engines choose the order. */
final class From {
  private final Queries queries;

  From(Queries queries) {
    this.queries = queries;
  }

  Table clause(FromClauseContext syntax) {
    Table table = relation(syntax.relation(0));
    for (RelationContext next : syntax.relation().subList(1, syntax.relation().size())) {
      // A comma binds as tightly as JOIN, so later conditions see the tables before it.
      table = extended(crossed(table, next.LATERAL() != null, next.relationPrimary()), next);
    }
    for (LateralViewContext view : syntax.lateralView()) {
      table = new Generators(queries).lateralView(table, view);
    }
    return reshaped(table, syntax.pivotClause(), syntax.unpivotClause());
  }

  Table relation(RelationContext syntax) {
    return extended(new Sources(queries).primary(syntax.relationPrimary()), syntax);
  }

  private Table extended(Table first, RelationContext syntax) {
    Table table = first;
    for (RelationExtensionContext extension : syntax.relationExtension()) {
      table =
          extension.joinRelation() != null
              ? join(table, extension.joinRelation())
              : reshaped(table, extension.pivotClause(), extension.unpivotClause());
    }
    return table;
  }

  private Table reshaped(
      Table table, @Nullable PivotClauseContext pivot, @Nullable UnpivotClauseContext unpivot) {
    Table pivoted =
        pivot == null ? table : Mistakes.placing(pivot, () -> Pivots.pivot(queries, table, pivot));
    return unpivot == null
        ? pivoted
        : Mistakes.placing(unpivot, () -> Pivots.unpivot(queries, pivoted, unpivot));
  }

  private Table crossed(Table left, boolean lateral, RelationPrimaryContext syntax) {
    if (lateral && syntax instanceof TableValuedFunctionContext function) {
      return new Generators(queries).beside(left, function);
    }
    return joined(left, JoinType.INNER, right(left, lateral, syntax), Conditions.TRUE);
  }

  private Table right(Table left, boolean lateral, RelationPrimaryContext syntax) {
    return new Sources(lateral ? queries.lateralTo(left) : queries).primary(syntax);
  }

  private Table join(Table left, JoinRelationContext syntax) {
    Mistakes.refuse(syntax.nearestByClause(), "NEAREST BY");
    JoinType type = type(syntax.joinType());
    boolean lateral = syntax.LATERAL() != null;
    JoinCriteriaContext criteria = syntax.joinCriteria();
    if (lateral && type != JoinType.INNER && type != JoinType.LEFT) {
      throw Mistakes.at(syntax, "LATERAL goes with an inner, cross or left join");
    }
    if (type == JoinType.INNER && criteria == null && syntax.NATURAL() == null) {
      return crossed(left, lateral, syntax.right);
    }
    Table right = right(left, lateral, syntax.right);
    if (syntax.NATURAL() != null) {
      List<String> shared =
          left.scope().visible().stream()
              .map(Column::name)
              .filter(
                  name ->
                      right.scope().visible().stream()
                          .anyMatch(column -> column.name().equalsIgnoreCase(name)))
              .toList();
      return Mistakes.placing(syntax, () -> using(left, type, right, shared));
    } else if (criteria == null) {
      return joined(left, type, right, Conditions.TRUE);
    }
    return Mistakes.placing(
        criteria,
        () ->
            criteria.USING() != null
                ? using(left, type, right, Identifiers.names(criteria.identifierList()))
                : on(left, type, right, criteria.booleanExpression()));
  }

  private static JoinType type(JoinTypeContext type) {
    if (type.SEMI() != null || type.ANTI() != null) {
      return type.SEMI() != null ? JoinType.SEMI : JoinType.ANTI;
    }
    return type.LEFT() != null
        ? JoinType.LEFT
        : type.RIGHT() != null
            ? JoinType.RIGHT
            : type.FULL() != null ? JoinType.FULL : JoinType.INNER;
  }

  private static Table joined(Table left, JoinType type, Table right, Term condition) {
    return new Table(
        left.rows().with(right.rows(), (first, second) -> first.join(type, second, condition)),
        type == JoinType.SEMI || type == JoinType.ANTI
            ? left.scope()
            : left.scope().plus(right.scope()));
  }

  private Table on(Table left, JoinType type, Table right, BooleanExpressionContext syntax) {
    Table pairs = joined(left, JoinType.INNER, right, Conditions.TRUE);
    Clause clause = queries.clause(Clause.Kind.ON, pairs);
    Block block = clause.block();
    Term condition = clause.condition(syntax);
    Map<Term.Column, Derived.Subquery> subqueries = block.all(Derived.Subquery.class);
    if (type == JoinType.INNER && !subqueries.isEmpty()) {
      block.filter(condition);
      return new Table(block.rows(), pairs.scope());
    }
    // Here the condition cannot become a filter, so each subquery's value is added to one side.
    Rows[] sides = {left.rows(), right.rows()};
    List<Set<Term.Column>> held = List.of(variables(left), variables(right));
    subqueries.forEach(
        (variable, subquery) -> {
          Set<Term.Column> read = Variables.in(subquery.terms());
          int side = Collections.disjoint(read, held.get(1)) ? 0 : 1;
          if (!Collections.disjoint(read, held.get(1 - side))) {
            throw Mistakes.unsupported(
                syntax, "a subquery that reads both sides of an outer, semi or anti join");
          }
          block.setRows(sides[side]);
          held.get(side).addAll(Variables.in(block.prepare(variable)));
          sides[side] = block.rows();
        });
    return joined(
        new Table(sides[0], left.scope()),
        type,
        new Table(sides[1], right.scope()),
        block.prepare(condition));
  }

  private static Set<Term.Column> variables(Table table) {
    return Variables.in(table.scope().columns().stream().map(Column::term).toList());
  }

  /** Each key comes once and first, then the left's other columns, then the right's. */
  private Table using(Table left, JoinType type, Table right, List<String> names) {
    List<Column> leftKeys = keys(left.scope(), names);
    List<Column> rightKeys = keys(right.scope(), names);
    Table joined =
        joined(
            left,
            type,
            right,
            Conditions.pairwise(
                ScalarFunction.EQ, new Scope(leftKeys).terms(), new Scope(rightKeys).terms()));
    List<Column> columns = new ArrayList<>();
    Map<Term.Column, Term> merged = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Column key = type == JoinType.RIGHT ? rightKeys.get(i) : leftKeys.get(i);
      if (type == JoinType.FULL) {
        Term either = Calls.of(ScalarFunction.COALESCE, key.term(), rightKeys.get(i).term());
        Term.Column variable = queries.variables().create(key.name(), either.type());
        merged.put(variable, either);
        key = new Column(key.name(), variable);
      }
      columns.add(key);
    }
    List<Column> others =
        joined.scope().columns().stream().filter(column -> !columns.contains(column)).toList();
    Predicate<Column> isKey = column -> leftKeys.contains(column) || rightKeys.contains(column);
    others.stream().filter(isKey).map(Column::hide).forEach(columns::add);
    others.stream().filter(isKey.negate()).forEach(columns::add);
    return new Table(joined.rows().then(relation -> relation.extend(merged)), new Scope(columns));
  }

  private static List<Column> keys(Scope side, List<String> names) {
    return names.stream()
        .map(name -> side.column(List.of(), name).orElseThrow(() -> side.missing(List.of(name))))
        .toList();
  }
}
