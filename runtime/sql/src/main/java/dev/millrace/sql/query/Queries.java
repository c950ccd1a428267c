package dev.millrace.sql.query;

import dev.millrace.sql.relation.Variables;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromStmtContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault1Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.jspecify.annotations.Nullable;

/** Checks the queries at one depth of subqueries, with their {@code WITH} and set operations. */
final class Queries {
  private final QueryBinder binder;
  private final @Nullable Enclosing enclosing;

  Queries(QueryBinder binder, @Nullable Enclosing enclosing) {
    this.binder = binder;
    this.enclosing = enclosing;
  }

  QueryBinder binder() {
    return binder;
  }

  Variables variables() {
    return binder.variables;
  }

  Optional<Enclosing> enclosing() {
    return Optional.ofNullable(enclosing);
  }

  /** A clause over a table, in a block of its own. */
  Clause clause(Clause.Kind kind, Table table) {
    return new Clause(this, new Block(table, variables()), kind, table.scope());
  }

  /** The queries that may read the columns of a table beside them. */
  Queries lateralTo(Table table) {
    return new Queries(binder, new Enclosing(clause(Clause.Kind.FROM, table)));
  }

  Table query(QueryContext query) {
    if (query.ctes() != null) {
      define(query.ctes());
    }
    QueryOrganizationContext ending = query.queryOrganization();
    if (ending.SORT() != null || ending.CLUSTER() != null || ending.DISTRIBUTE() != null) {
      throw Mistakes.at(
          ending, "SORT BY, CLUSTER BY and DISTRIBUTE BY are not supported. Use ORDER BY");
    }
    Optional<RegularQuerySpecificationContext> select = select(query.queryTerm());
    if (select.isPresent()) {
      return Select.of(this, select.get(), ending);
    }
    Table table = term(query.queryTerm());
    return ending.getChildCount() == 0 ? table : Select.all(this, table, ending);
  }

  private void define(CtesContext clause) {
    Set<String> names = new HashSet<>();
    for (NamedQueryContext named : clause.namedQuery()) {
      String name = Identifiers.name(named.name);
      if (!names.add(Identifiers.key(name))) {
        throw Mistakes.at(named, "WITH defines '" + name + "' twice");
      }
      Table table = query(named.query());
      binder.commonTables.put(
          named,
          new Table(
              table.rows().shared(),
              Mistakes.placing(
                  named,
                  () ->
                      table.scope().named(List.of(name), Identifiers.names(named.columnAliases)))));
    }
  }

  private static Optional<RegularQuerySpecificationContext> select(ParserRuleContext term) {
    ParserRuleContext primary =
        term instanceof QueryTermDefaultContext plain ? plain.queryPrimary() : term;
    if (primary instanceof SubqueryContext bracketed
        && bracketed.query().ctes() == null
        && bracketed.query().queryOrganization().getChildCount() == 0) {
      return select(bracketed.query().queryTerm());
    }
    return primary instanceof QueryPrimaryDefaultContext plain
            && plain.querySpecification() instanceof RegularQuerySpecificationContext select
        ? Optional.of(select)
        : Optional.empty();
  }

  Table term(QueryTermContext term) {
    if (term instanceof SetOperationContext operation) {
      return new SetOperations(this).chain(operation);
    } else if (!(term instanceof QueryTermDefaultContext)) {
      throw Mistakes.unsupported(term, "the pipe operator |>");
    }
    QueryPrimaryContext primary = ((QueryTermDefaultContext) term).queryPrimary();
    Optional<RegularQuerySpecificationContext> select = select(primary);
    if (select.isPresent()) {
      return Select.of(this, select.get(), null);
    } else if (primary instanceof SubqueryContext bracketed) {
      return query(bracketed.query());
    } else if (primary instanceof TableContext) {
      return new Sources(this).table(primary);
    } else if (primary instanceof InlineTableDefault1Context values) {
      return new Sources(this).values(values.inlineTable());
    }
    throw Mistakes.unsupported(
        primary, primary instanceof FromStmtContext ? "FROM before SELECT" : "TRANSFORM");
  }
}
