package dev.millrace.sql.query;

import static dev.millrace.api.frame.Expressions.expr;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.NestedRules;
import dev.millrace.sql.function.Constants;
import dev.millrace.sql.function.Registry;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.LateralViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallWithTrailingClausesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;

/** The functions that give rows: {@code explode} and its kin, and {@code range}. */
final class Generators {
  private final Queries queries;

  Generators(Queries queries) {
    this.queries = queries;
  }

  static boolean isCall(FunctionCallContext call) {
    return Registry.GENERATORS.contains(Identifiers.function(call.functionName().getText()))
        && call.getStop().equals(call.RIGHT_PAREN(0).getSymbol())
        && call.setQuantifier() == null;
  }

  Table lateralView(Table left, LateralViewContext view) {
    return append(
        left,
        view,
        view.qualifiedName(),
        view.expression(),
        view.OUTER() != null,
        made ->
            made.named(List.of(Identifiers.name(view.tblName)), Identifiers.names(view.colName)));
  }

  /** A function in {@code FROM}, whose arguments may read {@code left}. */
  Table beside(Table left, TableValuedFunctionContext function) {
    TableFunctionCallWithTrailingClausesContext syntax =
        function.tableFunctionCallWithTrailingClauses();
    Mistakes.refuse(syntax.watermarkClause(), "WATERMARK");
    Mistakes.refuse(syntax.identifiedByClause(), "IDENTIFIED BY");
    TableFunctionCallContext call = syntax.tableFunctionCall();
    return append(
        left,
        call,
        call.funcName,
        call.functionTableArgument(),
        false,
        made -> Sources.aliased(made, syntax.tableAlias()));
  }

  /** The columns of one call. The block adds its rows when one of them is first needed. */
  static Scope columns(
      Clause clause,
      ParserRuleContext function,
      List<? extends ParserRuleContext> arguments,
      boolean outer) {
    String name = Identifiers.function(function.getText());
    if (!Registry.GENERATORS.contains(name) && !name.equals("range")) {
      throw new SchemaException(
          "the table function '"
              + name
              + "' is not supported"
              + Names.hint(name, new TreeSet<>(Registry.GENERATORS)));
    }
    List<Term> values = arguments.stream().map(clause::bind).toList();
    Block block = clause.block();
    boolean keepEmpty = outer || name.endsWith("_outer");
    if (name.equals("range")) {
      return new Scope(List.of(new Column("id", element(block, range(values), keepEmpty))));
    } else if (values.size() != 1) {
      throw new SchemaException(name + " takes one array or map");
    }
    Term container = values.get(0);
    boolean map = container.type() instanceof Type.MapOf && !name.startsWith("inline");
    Term array = map ? Calls.of(ScalarFunction.MAP_KEYS, container) : container;
    List<Column> columns = new ArrayList<>();
    Term element;
    if (name.startsWith("pos")) {
      Expr size = Functions.size(expr(array));
      Term position =
          element(
              block,
              Expressions.bind(
                  Functions.when(size.gt(0), Functions.sequence(Functions.lit(0), size.minus(1)))),
              keepEmpty);
      columns.add(new Column("pos", position));
      element = NestedRules.item(array, position);
    } else {
      element = element(block, array, keepEmpty);
    }
    if (map) {
      columns.addAll(
          List.of(
              new Column("key", element),
              new Column("value", NestedRules.item(container, element))));
    } else {
      columns.addAll(
          name.startsWith("inline") ? Scope.fields(element) : List.of(new Column("col", element)));
    }
    return new Scope(columns);
  }

  /** Gives each row of the block these rows of terms, and returns their columns. */
  static List<Column> rows(Block block, List<Column> named, List<List<Term>> rows) {
    List<String> fields = IntStream.range(0, named.size()).mapToObj(i -> "col" + (i + 1)).toList();
    List<Term> structs =
        SetOperations.widened(rows, named).stream()
            .map(row -> NestedRules.struct(fields, row))
            .toList();
    Term row = block.prepare(element(block, Calls.of(ScalarFunction.ARRAY, structs), false));
    return IntStream.range(0, named.size())
        .mapToObj(i -> named.get(i).withTerm(NestedRules.field(row, i)))
        .toList();
  }

  private Table append(
      Table left,
      ParserRuleContext place,
      ParserRuleContext function,
      List<? extends ParserRuleContext> arguments,
      boolean outer,
      UnaryOperator<Table> naming) {
    return Mistakes.placing(
        place,
        () -> {
          Clause clause = queries.clause(Clause.Kind.FROM, left);
          Map<Term.Column, Term> terms = new LinkedHashMap<>();
          List<Column> columns = new ArrayList<>();
          for (Column column : columns(clause, function, arguments, outer).columns()) {
            Term.Column variable = queries.variables().create(column.name(), column.term().type());
            terms.put(variable, clause.block().prepare(column.term()));
            columns.add(column.withTerm(variable));
          }
          Table made =
              naming.apply(
                  new Table(
                      clause.block().rows().then(relation -> relation.extend(terms)),
                      new Scope(columns)));
          return new Table(made.rows(), left.scope().plus(made.scope()));
        });
  }

  private static Term element(Block block, Term array, boolean keepEmpty) {
    return block.derive(
        new Derived.Element(array, keepEmpty, new Object()), "col", NestedRules.elementType(array));
  }

  /** The longs from the start, if one is given, up to but without the end. */
  private static Term range(List<Term> arguments) {
    if (arguments.isEmpty() || arguments.size() > 3) {
      throw new SchemaException("range takes an end; or a start, an end and perhaps a step");
    }
    List<Expr> given =
        arguments.stream().map(term -> expr(Casts.implicit(term, Type.LONG))).toList();
    Expr start = given.size() > 1 ? given.get(0) : Functions.lit(0L);
    Expr end = given.get(given.size() > 1 ? 1 : 0);
    long step =
        given.size() < 3
            ? 1
            : Constants.wholeNumber(arguments.get(2))
                .filter(value -> value != 0)
                .orElseThrow(
                    () -> new SchemaException("range takes a constant step that is not 0"));
    return Expressions.bind(
        Functions.when(
            step > 0 ? start.lt(end) : start.gt(end),
            Functions.sequence(start, end.minus(Long.signum(step)), Functions.lit(step))));
  }
}
