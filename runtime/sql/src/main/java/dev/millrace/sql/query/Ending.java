package dev.millrace.sql.query;

import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Operands;
import dev.millrace.sql.expression.Translator;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Constants;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.jspecify.annotations.Nullable;

/** A query's {@code ORDER BY}, {@code LIMIT} and {@code OFFSET}. */
final class Ending {
  private final @Nullable QueryOrganizationContext syntax;
  private final List<Column> selected;
  private final List<SortKey> keys = new ArrayList<>();
  private long offset;
  private long count = Plan.Limit.ALL;

  Ending(Clause clause, List<Column> selected, @Nullable QueryOrganizationContext syntax) {
    this.syntax = syntax;
    this.selected = selected;
    if (syntax == null) {
      return;
    }
    clause.seeing(selected, column -> true);
    for (SortItemContext item : syntax.order) {
      List<Term> terms =
          syntax.order.size() == 1 && clause.isAll(item.expression())
              ? new Scope(selected).terms()
              : List.of(
                  Clause.position(item.expression(), selected)
                      .orElseGet(() -> clause.bind(item.expression())));
      for (Term term : terms) {
        Call.Order order = Translator.order(item, Expressions.expr(term));
        keys.add(
            new SortKey(
                Mistakes.placing(item, () -> Operands.comparable(term)),
                order.ascending(),
                order.nullsFirst()));
      }
    }
    offset = syntax.offset == null ? 0 : count(clause, syntax.offset);
    count = syntax.limit == null ? Plan.Limit.ALL : count(clause, syntax.limit);
  }

  /** The keys over the block's rows, to which whatever they need has been added. */
  List<SortKey> prepare(Block block) {
    return mapKeys(block::prepare);
  }

  Rows applyTo(Block block) {
    List<SortKey> prepared = prepare(block);
    return apply(block.rows(), prepared);
  }

  /** After {@code DISTINCT}, only the selected columns are left to sort by. */
  Rows applyTo(Table distinct, Block block) {
    Map<Term, Term> kept = new HashMap<>();
    for (int i = 0; i < selected.size(); i++) {
      kept.put(selected.get(i).term(), distinct.scope().columns().get(i).term());
    }
    return apply(distinct.rows(), mapKeys(key -> over(key, kept, block)));
  }

  private List<SortKey> mapKeys(UnaryOperator<Term> change) {
    return syntax == null || keys.isEmpty()
        ? List.of()
        : Mistakes.placing(syntax, () -> keys.stream().map(key -> key.mapTerm(change)).toList());
  }

  private Rows apply(Rows rows, List<SortKey> order) {
    Rows sorted = order.isEmpty() ? rows : rows.then(relation -> relation.sort(order));
    return offset == 0 && count == Plan.Limit.ALL
        ? sorted
        : sorted.then(relation -> relation.limit(offset, count));
  }

  private static Term over(Term term, Map<Term, Term> kept, Block block) {
    if (kept.containsKey(term) && !(term instanceof Term.Literal)) {
      return kept.get(term);
    } else if (term instanceof Term.Column variable && block.owns(variable)) {
      throw new SchemaException(
          "after DISTINCT, ORDER BY can use only what is selected, and " + variable + " is not");
    }
    return term.withArguments(
        term.arguments().stream().map(argument -> over(argument, kept, block)).toList());
  }

  private static long count(Clause clause, ExpressionContext expression) {
    return Constants.wholeNumber(clause.bind(expression))
        .filter(count -> count >= 0)
        .orElseThrow(
            () ->
                Mistakes.at(
                    expression,
                    "LIMIT and OFFSET take a constant whole number that is not negative"));
  }
}
