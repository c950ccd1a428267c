package dev.millrace.sql.query;

import dev.millrace.api.plan.Term;
import dev.millrace.sql.expression.ColumnNames;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetQuantifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;
import org.jspecify.annotations.Nullable;

/**
 * Checks one {@code SELECT}: first its expressions, and then its clauses in their order of effect.
 */
final class Select {
  private final Queries queries;
  private final Scope input;
  private final Block block;
  private final List<Column> selected = new ArrayList<>();
  private final List<ParserRuleContext> places = new ArrayList<>();

  private Select(Queries queries, Table from) {
    this.queries = queries;
    this.input = from.scope();
    this.block = new Block(from, queries.variables());
  }

  static Table of(
      Queries queries,
      RegularQuerySpecificationContext syntax,
      @Nullable QueryOrganizationContext ending) {
    for (NamedExpressionContext item :
        syntax.selectClause().namedExpressionSeq().namedExpression()) {
      // The grammar reserves no word, and would take FROM for a column.
      if (item.getStart().getType() == SqlBaseLexer.FROM && syntax.fromClause() == null) {
        throw Mistakes.at(
            item, "syntax error: a column is missing before FROM, or a comma is too many");
      }
    }
    Table from =
        syntax.fromClause() == null
            ? new Table(Rows.ONE, Scope.EMPTY)
            : new From(queries).clause(syntax.fromClause());
    for (LateralViewContext view : syntax.lateralView()) {
      from = new Generators(queries).lateralView(from, view);
    }
    return new Select(queries, from).bind(syntax, ending);
  }

  /** All columns of a table, sorted and limited. */
  static Table all(Queries queries, Table table, QueryOrganizationContext ending) {
    Select select = new Select(queries, table);
    select.selected.addAll(table.scope().visible());
    Ending order = new Ending(select.clause(Clause.Kind.ORDER_BY), select.selected, ending);
    if (!select.block.all(Derived.Aggregate.class).isEmpty()) {
      throw Mistakes.at(ending, "an aggregate cannot be used in this ORDER BY");
    }
    return Table.of(order.applyTo(select.block), select.selected, queries.variables());
  }

  private Table bind(
      RegularQuerySpecificationContext syntax, @Nullable QueryOrganizationContext organization) {
    if (syntax.whereClause() != null) {
      filter(
          syntax.whereClause(),
          clause(Clause.Kind.WHERE).condition(syntax.whereClause().booleanExpression()));
    }
    syntax.selectClause().namedExpressionSeq().namedExpression().forEach(this::select);
    if (selected.isEmpty()) {
      throw Mistakes.at(syntax, "the select list has no column left");
    }
    Groups groups =
        syntax.aggregationClause() == null
            ? new Groups(List.of(), List.of(), queries.variables())
            : Mistakes.placing(
                syntax.aggregationClause(),
                () ->
                    new GroupBy(
                            clause(Clause.Kind.GROUP_BY).seeing(selected, column -> false),
                            selected)
                        .read(syntax.aggregationClause()));
    boolean aggregates =
        syntax.aggregationClause() != null
            || syntax.havingClause() != null
            || !block.all(Derived.Aggregate.class).isEmpty();
    Term having =
        syntax.havingClause() == null
            ? Conditions.TRUE
            : clause(Clause.Kind.HAVING)
                .seeing(selected, column -> !groups.hasKeyWith(column))
                .condition(syntax.havingClause().booleanExpression());
    Term qualify =
        syntax.qualifyClause() == null
            ? Conditions.TRUE
            : clause(Clause.Kind.QUALIFY)
                .seeing(selected, column -> aggregates && !groups.hasKeyWith(column))
                .condition(syntax.qualifyClause().booleanExpression());
    Ending ending = new Ending(clause(Clause.Kind.ORDER_BY), selected, organization);
    if (!block.all(Derived.Element.class).isEmpty()
        && !block.all(Derived.Windowed.class).isEmpty()) {
      throw Mistakes.at(
          syntax,
          "a window function beside a function that gives rows could mean either order. Use LATERAL VIEW");
    }
    if (aggregates) {
      Mistakes.checking(syntax, () -> groups.applyTo(block));
    }
    Rows grouped = block.rows();
    if (syntax.havingClause() != null) {
      if (block.uses(having, Derived.Windowed.class)) {
        throw Mistakes.at(
            syntax.havingClause(), "a window function cannot be used in HAVING. Use QUALIFY");
      }
      filter(syntax.havingClause(), having);
    }
    List<Column> columns =
        IntStream.range(0, selected.size())
            .mapToObj(
                i ->
                    selected
                        .get(i)
                        .withTerm(
                            Mistakes.placing(
                                places.get(i), () -> block.prepare(selected.get(i).term()))))
            .toList();
    if (syntax.qualifyClause() != null) {
      ending.prepare(block);
      filter(syntax.qualifyClause(), qualify);
    }
    SetQuantifierContext quantifier = syntax.selectClause().setQuantifier();
    if (quantifier != null && quantifier.DISTINCT() != null) {
      Table distinct =
          Mistakes.placing(
              quantifier,
              () ->
                  Table.of(block.rows(), columns, queries.variables())
                      .distinct(queries.variables()));
      return new Table(ending.applyTo(distinct, block), distinct.scope());
    }
    Rows rows = ending.applyTo(block);
    Table result = Table.of(rows, columns, queries.variables());
    return new Table(
        result.rows(),
        result.scope(),
        rows.equals(grouped) ? groups.totals(new Scope(columns).terms()).orElse(null) : null);
  }

  private Clause clause(Clause.Kind kind) {
    return new Clause(queries, block, kind, input);
  }

  private void filter(ParserRuleContext place, Term condition) {
    Mistakes.checking(place, () -> block.filter(condition));
  }

  private void select(NamedExpressionContext item) {
    Clause clause = clause(Clause.Kind.SELECT).seeing(List.copyOf(selected), column -> false);
    ParserRuleContext expression = Trees.core(item.expression());
    List<String> names =
        item.name != null
            ? List.of(Identifiers.name(item.name))
            : Identifiers.names(item.identifierList());
    List<Column> columns;
    if (expression instanceof StarContext star && names.isEmpty()) {
      columns =
          Mistakes.placing(star, () -> clause.columns(star)).stream()
              .map(column -> new Column(column.name(), column.term()))
              .toList();
    } else if (expression instanceof FunctionCallContext call && Generators.isCall(call)) {
      columns =
          Mistakes.placing(
                  call,
                  () ->
                      Generators.columns(clause, call.functionName(), call.argument, false)
                          .named(List.of(), names))
              .columns();
    } else {
      Mistakes.refuse(item.identifierList(), "a list of names for one value");
      int before = queries.binder().mistakeCount();
      Term term = clause.bind(expression);
      boolean nameable =
          item.name != null
              || queries.binder().mistakeCount() == before
              || !Identifiers.path(expression).isEmpty();
      columns = List.of(new Column(nameable ? ColumnNames.of(item) : "", term));
    }
    selected.addAll(columns);
    columns.forEach(column -> places.add(item));
  }
}
