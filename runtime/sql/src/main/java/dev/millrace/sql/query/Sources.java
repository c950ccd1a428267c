package dev.millrace.sql.query;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.TableName;
import dev.millrace.sql.syntax.Trees;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifiedByClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault2Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.OptionsClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StreamChangesClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StreamRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StreamTableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WatermarkClauseContext;
import org.jspecify.annotations.Nullable;

/** The tables that a {@code FROM} clause starts from. */
final class Sources {
  private final Queries queries;

  Sources(Queries queries) {
    this.queries = queries;
  }

  Table primary(RelationPrimaryContext primary) {
    ParserRuleContext node =
        primary instanceof StreamRelationContext stream ? stream.streamRelationPrimary() : primary;
    Mistakes.refuse(node.getRuleContext(SampleContext.class, 0), "TABLESAMPLE");
    Mistakes.refuse(node.getRuleContext(WatermarkClauseContext.class, 0), "WATERMARK");
    Mistakes.refuse(
        node.getRuleContext(OptionsClauseContext.class, 0), "WITH after a table's name");
    Mistakes.refuse(node.getRuleContext(StreamChangesClauseContext.class, 0), "CHANGES");
    Mistakes.refuse(node.getRuleContext(IdentifiedByClauseContext.class, 0), "IDENTIFIED BY");
    TableAliasContext alias = node.getRuleContext(TableAliasContext.class, 0);
    if (node instanceof TableNameContext || node instanceof StreamTableNameContext) {
      return aliased(table(node), alias);
    } else if (node instanceof AliasedQueryContext subquery) {
      return aliased(queries.query(subquery.query()).named(List.of(), List.of()), alias);
    } else if (node instanceof AliasedRelationContext bracketed) {
      return aliased(new From(queries).relation(bracketed.relation()), alias);
    } else if (node instanceof InlineTableDefault2Context values) {
      return values(values.inlineTable());
    } else if (node instanceof TableValuedFunctionContext function) {
      return new Generators(queries).beside(new Table(Rows.ONE, Scope.EMPTY), function);
    }
    throw Mistakes.unsupported(node);
  }

  /** A table that the caller gives, or a {@code WITH} query. */
  Table table(ParserRuleContext reference) {
    TableName name = TableName.of(reference);
    Optional<NamedQueryContext> definition = Trees.commonTable(name.parts(), reference);
    if (definition.isEmpty()) {
      Plan plan = queries.binder().tables.apply(name);
      List<Term.Column> variables =
          plan.schema().fields().stream()
              .map(field -> queries.variables().create(field.name(), field.type()))
              .toList();
      return new Table(
          Rows.of(plan, variables),
          new Scope(
              variables.stream()
                  .map(variable -> new Column(name.parts(), variable.name(), variable, false))
                  .toList()));
    }
    Table common = queries.binder().commonTables.get(definition.get());
    if (common == null) {
      throw Mistakes.unsupported(reference, "a recursive WITH query");
    }
    if (name.stream() || name.version() != null) {
      throw name.mistake(
          "STREAM and VERSION AS OF go with a table, and '" + name + "' is a WITH query");
    }
    return Table.of(common.rows(), common.scope().columns(), queries.variables());
  }

  /** The rows are terms of the plan, so that an edit of one is seen as a change. */
  Table values(InlineTableContext syntax) {
    Clause clause = queries.clause(Clause.Kind.FROM, new Table(Rows.ONE, Scope.EMPTY));
    List<List<Term>> rows = syntax.expression().stream().map(clause::row).toList();

    List<Term> first = rows.get(0);
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).size() != first.size()) {
        throw Mistakes.at(
            syntax.expression(i),
            "this row has " + rows.get(i).size() + " values, and the first has " + first.size());
      }
    }
    List<Column> named =
        IntStream.range(0, first.size())
            .mapToObj(i -> new Column("col" + (i + 1), first.get(i)))
            .toList();
    List<Column> columns =
        Mistakes.placing(syntax, () -> Generators.rows(clause.block(), named, rows));
    return aliased(
        Table.of(clause.block().rows(), columns, queries.variables()), syntax.tableAlias());
  }

  static Table aliased(Table table, @Nullable TableAliasContext alias) {
    return alias == null || alias.strictIdentifier() == null
        ? table
        : Mistakes.placing(
            alias,
            () ->
                table.named(
                    List.of(Identifiers.name(alias.strictIdentifier())),
                    Identifiers.names(alias.identifierList())));
  }
}
