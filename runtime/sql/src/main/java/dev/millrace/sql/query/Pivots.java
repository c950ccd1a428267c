package dev.millrace.sql.query;

import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.AggregateRules;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.sql.expression.ColumnNames;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NullLiteralContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotValueContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RowConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TypeConstructorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotNameColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotOperatorContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotValueColumnContext;
import org.jspecify.annotations.Nullable;

/** {@code PIVOT} and {@code UNPIVOT}. */
final class Pivots {
  private Pivots() {}

  /** Groups by the columns that the clause does not use. A cell with no rows is null. */
  static Table pivot(Queries queries, Table input, PivotClauseContext syntax) {
    Clause clause = queries.clause(Clause.Kind.PIVOT, input);
    List<Term> pivoted =
        syntax.pivotColumn().identifiers.stream()
            .map(name -> column(input, List.of(Identifiers.name(name)), name))
            .toList();
    List<NamedExpressionContext> aggregates = syntax.aggregates.namedExpression();
    List<Term> computed =
        aggregates.stream().map(aggregate -> clause.bind(aggregate.expression())).toList();
    Map<Term.Column, Derived.Aggregate> calls = clause.block().all(Derived.Aggregate.class);
    if (!clause.block().all(Derived.Repetition.class).isEmpty()
        || !clause.block().all(Derived.Subquery.class).isEmpty()) {
      throw Mistakes.unsupported(
          syntax.aggregates, "in PIVOT, a subquery or DISTINCT outside count");
    }
    Set<Term.Column> used = Variables.in(pivoted);
    calls.values().forEach(aggregate -> used.addAll(Variables.in(aggregate.terms())));
    List<Column> columns =
        new ArrayList<>(
            input.scope().visible().stream()
                .filter(column -> !used.contains(column.term()))
                .toList());
    Groups groups = new Groups(new Scope(columns).terms(), List.of(), queries.variables());
    Block block = new Block(input, queries.variables());
    Clause constants = queries.clause(Clause.Kind.FROM, new Table(Rows.ONE, Scope.EMPTY));
    for (PivotValueContext value : syntax.pivotValues) {
      Term chosen =
          Mistakes.placing(
              value,
              () ->
                  matches(
                      pivoted,
                      pivoted.size() == 1
                          ? List.of(constants.bind(value.expression()))
                          : constants.row(value.expression())));
      Term present =
          Calls.of(
              ScalarFunction.GT,
              filtered(block, AggregateRules.of(AggregateFunction.COUNT, List.of(), null), chosen),
              new Term.Literal(0L, Type.LONG));
      for (int i = 0; i < computed.size(); i++) {
        if (!clause.block().uses(computed.get(i), Derived.Aggregate.class)) {
          throw Mistakes.at(aggregates.get(i), "PIVOT needs an aggregate here");
        }
        Term cell =
            computed
                .get(i)
                .mapColumns(
                    variable ->
                        calls.containsKey(variable)
                            ? filtered(block, calls.get(variable).call(), chosen)
                            : variable);
        columns.add(
            new Column(
                label(value)
                    + (computed.size() == 1 ? "" : "_" + ColumnNames.of(aggregates.get(i))),
                Calls.of(ScalarFunction.CASE, present, cell)));
      }
    }
    groups.applyTo(block);
    List<Column> prepared =
        columns.stream().map(column -> column.withTerm(block.prepare(column.term()))).toList();
    return aliased(
        Table.of(block.rows(), prepared, queries.variables()), syntax.errorCapturingIdentifier());
  }

  static Table unpivot(Queries queries, Table input, UnpivotClauseContext syntax) {
    List<List<Term>> rows = new ArrayList<>();
    Set<Term> melted = new HashSet<>();
    List<Column> named = new ArrayList<>();
    Trees.all(syntax, UnpivotNameColumnContext.class)
        .forEach(name -> named.add(new Column(Identifiers.name(name), Conditions.TRUE)));
    Trees.all(syntax, UnpivotValueColumnContext.class)
        .forEach(name -> named.add(new Column(Identifiers.name(name), Conditions.TRUE)));
    UnpivotOperatorContext operator = syntax.operator;
    List<? extends ParserRuleContext> groups =
        operator.unpivotSingleValueColumnClause() != null
            ? operator.unpivotSingleValueColumnClause().unpivotColumns
            : operator.unpivotMultiValueColumnClause().unpivotColumnSets;
    for (ParserRuleContext group : groups) {
      List<String> names = new ArrayList<>();
      List<Term> row = new ArrayList<>();
      for (UnpivotColumnContext column : group.getRuleContexts(UnpivotColumnContext.class)) {
        List<String> path = Identifiers.names(column.multipartIdentifier().parts);
        names.add(path.get(path.size() - 1));
        row.add(column(input, path, column));
      }
      if (row.size() != named.size() - 1) {
        throw Mistakes.at(
            group,
            "there are " + row.size() + " columns here for " + (named.size() - 1) + " values");
      }
      melted.addAll(row);
      UnpivotAliasContext alias = group.getRuleContext(UnpivotAliasContext.class, 0);
      row.add(
          0,
          new Term.Literal(
              alias == null
                  ? String.join("_", names)
                  : Identifiers.name(alias.errorCapturingIdentifier()),
              Type.STRING));
      rows.add(row);
    }
    Block block = new Block(input, queries.variables());
    List<Column> made = Generators.rows(block, named, rows);
    for (int i = 1; i < made.size(); i++) {
      int index = i;
      if (rows.stream()
          .anyMatch(
              row ->
                  row.get(index).type().equals(Type.STRING)
                      && !made.get(index).term().type().equals(Type.STRING))) {
        throw new SchemaException(
            "the columns of '"
                + made.get(i).name()
                + "' mix text with other types; cast them to one type");
      }
    }
    if (syntax.nullOperator == null || syntax.nullOperator.EXCLUDE() != null) {
      block.filter(
          Calls.combine(
              ScalarFunction.OR,
              made.stream()
                  .skip(1)
                  .map(value -> Calls.of(ScalarFunction.IS_NOT_NULL, value.term()))
                  .toList()));
    }
    List<Column> columns =
        Stream.concat(
                input.scope().visible().stream().filter(column -> !melted.contains(column.term())),
                made.stream())
            .toList();
    return aliased(
        Table.of(block.rows(), columns, queries.variables()), syntax.errorCapturingIdentifier());
  }

  private static Term matches(List<Term> pivoted, List<Term> values) {
    if (values.size() != pivoted.size()) {
      throw new SchemaException(
          "there are " + values.size() + " values here for " + pivoted.size() + " columns");
    }
    return Conditions.pairwise(
        ScalarFunction.EQ_NULL_SAFE,
        pivoted,
        IntStream.range(0, values.size())
            .mapToObj(i -> Casts.to(values.get(i), pivoted.get(i).type()))
            .toList());
  }

  private static Term filtered(Block block, AggregateCall call, Term condition) {
    return block.derive(
        new Derived.Aggregate(
            new AggregateCall(call.function(), call.arguments(), condition, call.type())),
        call.toString(),
        call.type());
  }

  private static String label(PivotValueContext value) {
    ParserRuleContext expression = Trees.core(value.expression());
    if (value.errorCapturingIdentifier() != null) {
      return Identifiers.name(value.errorCapturingIdentifier());
    } else if (expression instanceof RowConstructorContext row) {
      return row.namedExpression().stream()
          .map(ColumnNames::of)
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (expression instanceof TypeConstructorContext typed) {
      return Literals.text(typed.singleStringLitWithoutMarker());
    }
    return expression instanceof NullLiteralContext ? "null" : ColumnNames.write(expression);
  }

  private static Term column(Table table, List<String> path, ParserRuleContext place) {
    return Mistakes.placing(
        place, () -> table.scope().find(path).orElseThrow(() -> table.scope().missing(path)));
  }

  private static Table aliased(Table table, @Nullable ErrorCapturingIdentifierContext alias) {
    return alias == null ? table : table.named(List.of(Identifiers.name(alias)), List.of());
  }
}
