package dev.millrace.api.frame;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import dev.millrace.api.typing.AggregateRules;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lets a front end that resolves names itself, such as SQL, use the definitions in {@link
 * Functions}. It is not for pipelines to call.
 */
public final class Expressions {
  private static final Relation NO_COLUMNS =
      Relation.of("", new Plan.Held("", Schema.of()), Instant.EPOCH);

  private Expressions() {}

  /** Gives the columns that hold values computed from several rows. */
  public interface Columns {
    Term aggregate(AggregateCall call);

    Term window(List<Term> partitionBy, List<SortKey> orderBy, WindowCall call, String name);
  }

  /** An expression that binds to this term. */
  public static Expr expr(Term term) {
    return term instanceof Term.Literal literal
        ? Node.of(new Operation.Value(literal))
        : Node.of(new Operation.Rule(arguments -> term.toString(), arguments -> term));
  }

  public static Expr call(ScalarFunction function, List<Expr> arguments) {
    return Node.call(function, arguments);
  }

  /**
   * An expression whose meaning depends on its arguments' types.
   *
   * @param text writes the expression, given its arguments as text
   * @param rule checks the bound arguments, and gives the term over them
   */
  public static Expr typed(
      Function<List<String>, String> text, List<Expr> arguments, Function<List<Term>, Term> rule) {
    return new Node(new Operation.Rule(text, rule), Node.values(arguments));
  }

  /** The constant that the expression is, if it is one. */
  public static Optional<Term.Literal> literal(Expr expression) {
    return ((Node) expression).operation() instanceof Operation.Value value
        ? Optional.of(value.literal())
        : Optional.empty();
  }

  /** Whether the expression reads the current date or time. */
  public static boolean usesClock(Expr expression) {
    return ((Node) expression).contains(Operation.Plain.NOW::equals);
  }

  /** Checks an expression over one row, whose leaves all came from {@link #expr}. */
  public static Term bind(Expr expression) {
    return new Binder(NO_COLUMNS).bind((Node) expression);
  }

  /** As {@link #bind(Expr)}, for an expression that may have aggregates and windows. */
  public static Term bind(Expr expression, Columns columns) {
    AddedColumns added =
        new AddedColumns(NO_COLUMNS.plan()) {
          @Override
          Term window(List<Term> partitionBy, List<SortKey> orderBy, WindowCall call, String name) {
            return columns.window(partitionBy, orderBy, call, name);
          }
        };
    return new Binder(NO_COLUMNS, node -> aggregate(node, columns), added).bind((Node) expression);
  }

  private static Optional<Term> aggregate(Node node, Columns columns) {
    if (!(node.operation() instanceof Operation.Aggregate aggregate)) {
      return Optional.empty();
    }
    List<Term> arguments = node.arguments().stream().map(each -> bind(each, columns)).toList();
    return Optional.of(
        columns.aggregate(
            Binder.checked(node, () -> AggregateRules.of(aggregate.function(), arguments, null))));
  }
}
