package dev.millrace.sql.query;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Widening;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.relation.Rows;
import dev.millrace.sql.relation.Variables;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;

/** {@code UNION}, {@code INTERSECT} and {@code EXCEPT}, which match columns by position. */
final class SetOperations {
  private final Queries queries;
  private final Variables variables;

  SetOperations(Queries queries) {
    this.queries = queries;
    this.variables = queries.variables();
  }

  /** Goes from left to right, and makes one union of a run of like unions. */
  Table chain(SetOperationContext last) {
    Deque<SetOperationContext> operations = new ArrayDeque<>();
    QueryTermContext first = last;
    while (first instanceof SetOperationContext operation) {
      operations.push(operation);
      first = operation.left;
    }
    Table result = queries.term(first);
    while (!operations.isEmpty()) {
      SetOperationContext operation = operations.pop();
      List<Table> sides = new ArrayList<>(List.of(result, right(operation, result)));
      while (operation.UNION() != null
          && !operations.isEmpty()
          && operations.element().UNION() != null
          && keepsRepeats(operations.element()) == keepsRepeats(operation)) {
        sides.add(right(operations.pop(), result));
      }
      result = Mistakes.placing(operation.right, () -> combine(operation, sides));
    }
    return result;
  }

  private Table right(SetOperationContext operation, Table left) {
    Table right = queries.term(operation.right);
    int width = left.scope().visible().size();
    if (right.scope().visible().size() != width) {
      throw Mistakes.at(
          operation.right,
          "this side of "
              + operation.operator.getText().toUpperCase(Locale.ROOT)
              + " has "
              + right.scope().visible().size()
              + " columns, and the first has "
              + width);
    }
    return right;
  }

  private static boolean keepsRepeats(SetOperationContext operation) {
    return operation.setQuantifier() != null && operation.setQuantifier().ALL() != null;
  }

  private Table combine(SetOperationContext operation, List<Table> sides) {
    List<Column> named = sides.get(0).scope().visible();
    List<List<Term>> terms =
        widened(sides.stream().map(side -> side.scope().terms()).toList(), named);
    if (operation.UNION() != null) {
      List<Term.Column> made =
          IntStream.range(0, named.size())
              .mapToObj(i -> variables.create(named.get(i).name(), terms.get(0).get(i).type()))
              .toList();
      Table union =
          new Table(
              Rows.union(sides.stream().map(Table::rows).toList(), terms, made),
              scope(named, made));
      return keepsRepeats(operation) ? union : union.distinct(variables);
    }
    Table left = new Table(sides.get(0).rows(), scope(named, terms.get(0))).copy(variables);
    Table right = new Table(sides.get(1).rows(), scope(named, terms.get(1))).copy(variables);
    JoinType type = operation.INTERSECT() != null ? JoinType.SEMI : JoinType.ANTI;
    return keepsRepeats(operation)
        ? new Table(matching(numbered(left), numbered(right), type), left.scope())
        : new Table(matching(left, right, type), left.scope()).distinct(variables);
  }

  /** Each row of terms, cast so that each column has one type. */
  static List<List<Term>> widened(List<List<Term>> rows, List<Column> named) {
    List<List<Term>> columns = new ArrayList<>();
    for (int i = 0; i < named.size(); i++) {
      int index = i;
      try {
        columns.add(Widening.unify(rows.stream().map(row -> row.get(index)).toList()));
      } catch (SchemaException e) {
        throw new SchemaException(
            "in column " + (i + 1) + ", '" + named.get(i).name() + "': " + e.getMessage());
      }
    }
    return IntStream.range(0, rows.size())
        .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
        .toList();
  }

  private static Scope scope(List<Column> named, List<? extends Term> terms) {
    return new Scope(
        IntStream.range(0, named.size())
            .mapToObj(i -> new Column(named.get(i).name(), terms.get(i)))
            .toList());
  }

  private static Rows matching(Table left, Table right, JoinType type) {
    Term same =
        Conditions.pairwise(
            ScalarFunction.EQ_NULL_SAFE, left.scope().terms(), right.scope().terms());
    return left.rows().with(right.rows(), (first, second) -> first.join(type, second, same));
  }

  /** With equal rows numbered, each row of one side answers for one of the other. */
  private Table numbered(Table side) {
    Term.Column number = variables.create("row_number()", Type.INT);
    return new Table(
        side.rows().then(relation -> relation.numbered(number, side.scope().terms(), List.of())),
        side.scope().plus(new Scope(List.of(new Column("", number)))));
  }
}
