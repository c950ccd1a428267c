package dev.millrace.sql.query;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.spelling.Names;
import dev.millrace.api.typing.Operands;
import dev.millrace.sql.expression.Environment;
import dev.millrace.sql.expression.Translator;
import dev.millrace.sql.relation.Conditions;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StarContext;

/** Checks the expressions of one clause: what its names mean, and what it may compute. */
final class Clause implements Environment, Expressions.Columns {
  private static final int LARGEST_TERM = 200_000;
  private static final int DEEPEST_TERM = 256;

  /** The clauses, which differ in what they allow. */
  enum Kind {
    FROM(false, false),
    ON(false, false),
    WHERE(false, false),
    GROUP_BY(false, false),
    PIVOT(true, false),
    HAVING(true, false),
    SELECT(true, true),
    QUALIFY(true, true),
    ORDER_BY(true, true);

    private final boolean aggregates;
    private final boolean windows;

    Kind(boolean aggregates, boolean windows) {
      this.aggregates = aggregates;
      this.windows = windows;
    }

    @Override
    public String toString() {
      return name().replace('_', ' ');
    }
  }

  private final Queries queries;
  private final Block block;
  private final Kind kind;
  private final Scope scope;
  private final Translator translator = new Translator(this);
  private Scope aliases = Scope.EMPTY;
  private Predicate<Term> yieldsToAlias = column -> false;
  private boolean inAggregate;

  Clause(Queries queries, Block block, Kind kind, Scope scope) {
    this.queries = queries;
    this.block = block;
    this.kind = kind;
    this.scope = scope;
  }

  /** The select list's term at a position such as the 1 of {@code ORDER BY 1}. */
  static Optional<Term> position(ParserRuleContext item, List<Column> selected) {
    return Literals.integer(item)
        .map(
            position -> {
              if (position < 1 || position > selected.size()) {
                throw Mistakes.at(
                    item,
                    "there is no column " + position + "; the select list has " + selected.size());
              }
              return selected.get(position - 1).term();
            });
  }

  /**
   * Lets the clause name the select list's columns. Outside aggregates, they hide the input columns
   * that {@code yields} accepts.
   */
  Clause seeing(List<Column> selected, Predicate<Term> yields) {
    aliases = new Scope(selected);
    yieldsToAlias = yields;
    return this;
  }

  Block block() {
    return block;
  }

  Term bind(ParserRuleContext expression) {
    return Expressions.bind(translator.translate(expression));
  }

  Term condition(ParserRuleContext expression) {
    Term term = bind(expression);
    return Mistakes.placing(expression, () -> Operands.condition(term));
  }

  /** The values of {@code (a, b)}, or else the one value. */
  List<Term> row(ParserRuleContext expression) {
    return terms(translator.row(expression));
  }

  /** Whether the expression is the word {@code ALL}, and no column has that name. */
  boolean isAll(ParserRuleContext expression) {
    List<String> path = Identifiers.path(expression);
    return path.size() == 1 && path.get(0).equalsIgnoreCase("all") && own(path).isEmpty();
  }

  Optional<Term> find(List<String> path) {
    return own(path)
        .or(() -> queries.enclosing().flatMap(outer -> outer.find(path)).map(this::fromOuter));
  }

  Optional<List<Column>> findStar(List<String> owner) {
    return scope
        .star(owner)
        .or(
            () ->
                queries
                    .enclosing()
                    .filter(outer -> !owner.isEmpty())
                    .flatMap(outer -> outer.star(owner))
                    .map(
                        columns ->
                            columns.stream()
                                .map(column -> column.withTerm(fromOuter(column.term())))
                                .toList()));
  }

  /** The columns of a star, less those after its {@code EXCEPT}. */
  List<Column> columns(StarContext star) {
    List<String> owner =
        star.qualifiedName() == null
            ? List.of()
            : Identifiers.names(star.qualifiedName().identifier());
    List<Column> columns =
        findStar(owner)
            .orElseThrow(
                () ->
                    Mistakes.at(
                        star,
                        owner.isEmpty()
                            ? "* needs a FROM clause"
                            : "no table or struct '" + String.join(".", owner) + "' here"));
    return star.exceptClause() == null ? columns : Exclusions.apply(columns, star.exceptClause());
  }

  @Override
  public Expr column(List<String> path) {
    return Expressions.expr(find(path).orElseThrow(() -> scope.plus(aliases).missing(path)));
  }

  @Override
  public List<Map.Entry<String, Expr>> star(StarContext star) {
    return columns(star).stream()
        .map(column -> Map.entry(column.name(), Expressions.expr(column.term())))
        .toList();
  }

  @Override
  public boolean hasColumn(String name) {
    return scope.column(List.of(), name).isPresent();
  }

  @Override
  public Expr parameter(String name) {
    Map<String, ?> given = queries.binder().parameters;
    if (!given.containsKey(name)) {
      throw new SchemaException(
          "the parameter '" + name + "' has no value" + Names.hint(name, given.keySet()));
    }
    return Functions.lit(given.get(name));
  }

  @Override
  public Expr now() {
    return Expressions.expr(Term.Literal.clock(queries.binder().now));
  }

  /** After a mistake, null stands in for the part, so that the other parts are still checked. */
  @Override
  public Expr check(ParserRuleContext part, Supplier<Expr> build) {
    QueryBinder binder = queries.binder();
    int before = binder.mistakeCount();
    try {
      Term term = Mistakes.placing(part, () -> limited(Expressions.bind(build.get(), this)));
      if (binder.mistakeCount() == before) {
        return Expressions.expr(term);
      }
    } catch (CompileException e) {
      if (binder.mistakeCount() == before) {
        binder.report(e);
      }
    }
    return Functions.lit(null);
  }

  @Override
  public Expr aggregate(Supplier<Expr> build) {
    if (inAggregate) {
      throw new SchemaException(
          "an aggregate cannot be inside another. Compute the inner one in a subquery");
    }
    inAggregate = true;
    try {
      return build.get();
    } finally {
      inAggregate = false;
    }
  }

  @Override
  public Term aggregate(AggregateCall call) {
    Optional<Term> ofOuter = queries.enclosing().flatMap(outer -> outer.aggregate(call));
    if (ofOuter.isPresent()) {
      return ofOuter.get();
    }
    if (!kind.aggregates) {
      throw new SchemaException(
          "an aggregate cannot be used in " + kind + (kind == Kind.WHERE ? ". Use HAVING" : ""));
    }
    if (call.terms().stream()
        .anyMatch(
            term ->
                block.uses(term, Derived.Aggregate.class)
                    || block.uses(term, Derived.Windowed.class))) {
      throw new SchemaException(
          "an aggregate cannot take an aggregate or a window function. Compute that in a subquery");
    }
    queries.enclosing().ifPresent(outer -> outer.read(call.terms()));
    return block.derive(new Derived.Aggregate(call), call.toString(), call.type());
  }

  @Override
  public Term window(List<Term> partitionBy, List<SortKey> orderBy, WindowCall call, String name) {
    if (!kind.windows) {
      throw new SchemaException(
          "a window function cannot be used in " + kind + ". Use QUALIFY, or a subquery");
    }
    return block.derive(new Derived.Windowed(partitionBy, orderBy, call), name, call.type());
  }

  @Override
  public Expr isFirstInGroup(List<Expr> values) {
    List<Term> compared = terms(values).stream().map(Operands::comparable).toList();
    return Expressions.expr(
            block.derive(new Derived.Repetition(compared), "row_number()", Type.INT))
        .eq(1);
  }

  @Override
  public Expr groupingId(List<Expr> keys) {
    return Expressions.expr(
        block.derive(new Derived.GroupingId(terms(keys)), "grouping_id()", Type.LONG));
  }

  @Override
  public Expr scalar(QueryContext subquery) {
    return subquery(Derived.Subquery.Form.SCALAR, List.of(), subquery);
  }

  @Override
  public Expr exists(QueryContext subquery) {
    return subquery(Derived.Subquery.Form.EXISTS, List.of(), subquery);
  }

  @Override
  public Expr isIn(List<Expr> row, QueryContext subquery) {
    return subquery(Derived.Subquery.Form.IN, terms(row), subquery);
  }

  private Expr subquery(Derived.Subquery.Form form, List<Term> given, QueryContext syntax) {
    Enclosing enclosing = new Enclosing(this);
    Table table = new Queries(queries.binder(), enclosing).query(syntax);
    List<Term> columns = table.scope().terms();
    List<Term> row =
        given.size() == 1 && columns.size() > 1 && given.get(0).type() instanceof Type.Struct
            ? new Scope(Scope.fields(given.get(0))).terms()
            : given;
    int wanted = Math.max(1, row.size());
    if (form != Derived.Subquery.Form.EXISTS && columns.size() != wanted) {
      throw new SchemaException(
          "the subquery has " + columns.size() + " columns, and must have " + wanted);
    }
    var unused = Conditions.pairwise(ScalarFunction.EQ, row, columns);
    Type type =
        form == Derived.Subquery.Form.SCALAR
            ? Operands.comparable(columns.get(0)).type()
            : Type.BOOLEAN;
    return Expressions.expr(
        block.derive(
            new Derived.Subquery(form, table, row, enclosing.variablesRead()), "subquery", type));
  }

  private Optional<Term> own(List<String> path) {
    if (kind == Kind.ORDER_BY && !inAggregate) {
      return aliases.find(path).or(() -> scope.find(path));
    }
    Optional<Term> column = scope.find(path);
    return column.isEmpty() || (!inAggregate && yieldsToAlias.test(column.get()))
        ? aliases.find(path).or(() -> column)
        : column;
  }

  /** Within an aggregate, it is not yet known which query will read the value. */
  private Term fromOuter(Term term) {
    if (!inAggregate) {
      queries.enclosing().ifPresent(outer -> outer.read(List.of(term)));
    }
    return term;
  }

  private static List<Term> terms(List<Expr> checked) {
    return checked.stream().map(Expressions::bind).toList();
  }

  /**
   * An alias or a function such as {@code nullif} repeats a term, so size can double at each use.
   */
  private static Term limited(Term term) {
    var unused = size(term, 0);
    return term;
  }

  private static int size(Term term, int depth) {
    int size = 1;
    for (Term argument : term.arguments()) {
      size += size(argument, depth + 1);
      if (size > LARGEST_TERM || depth > DEEPEST_TERM) {
        throw new SchemaException(
            "the expression is too large once its aliases and functions are written out. Compute parts of it in a WITH query");
      }
    }
    return size;
  }
}
