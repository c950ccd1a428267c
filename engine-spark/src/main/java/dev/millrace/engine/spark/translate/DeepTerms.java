package dev.millrace.engine.spark.translate;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.Fallibility;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes the deep parts of a node's terms in projections below it, since Spark uses much stack
 * for each level of an expression.
 */
final class DeepTerms implements Plan.Visitor<Plan> {
  private static final int GREATEST_HEIGHT = 32;

  private final int width;
  private Plan input;

  private DeepTerms(Plan input) {
    this.width = input.schema().size();
    this.input = input;
  }

  /** The node with shallow terms. */
  static Plan split(Plan node) {
    return node.terms().stream().allMatch(term -> term.height() <= GREATEST_HEIGHT)
        ? node
        : node.accept(new DeepTerms(node.inputs().get(0)));
  }

  @Override
  public Plan scan(Plan.Scan scan) {
    return scan;
  }

  @Override
  public Plan held(Plan.Held held) {
    return held;
  }

  @Override
  public Plan limit(Plan.Limit limit) {
    return limit;
  }

  @Override
  public Plan union(Plan.Union union) {
    return union;
  }

  /** A condition over two inputs has no one place below the join. */
  @Override
  public Plan join(Plan.Join join) {
    return join;
  }

  @Override
  public Plan project(Plan.Project project) {
    List<Term> terms = project.mapTerms(this::shallow).terms();
    return new Plan.Project(input, terms, project.schema());
  }

  @Override
  public Plan filter(Plan.Filter filter) {
    Term condition = shallow(filter.condition());
    return narrowed(new Plan.Filter(input, condition), filter);
  }

  @Override
  public Plan sort(Plan.Sort sort) {
    List<SortKey> keys = sort.keys().stream().map(key -> key.mapTerm(this::shallow)).toList();
    return narrowed(new Plan.Sort(input, keys), sort);
  }

  @Override
  public Plan aggregate(Plan.Aggregate aggregate) {
    List<Term> keys = aggregate.keys().stream().map(this::shallow).toList();
    List<AggregateCall> calls = aggregate.calls().stream().map(this::shallow).toList();
    return new Plan.Aggregate(input, keys, calls, aggregate.schema());
  }

  @Override
  public Plan window(Plan.Window window) {
    Plan.Window parts = (Plan.Window) window.mapTerms(this::shallow);
    return narrowed(
        new Plan.Window(
            input, parts.partitionBy(), parts.orderBy(), parts.calls(), widened(window)),
        window);
  }

  @Override
  public Plan explode(Plan.Explode explode) {
    Term array = shallow(explode.array());
    return narrowed(new Plan.Explode(input, array, explode.outer(), widened(explode)), explode);
  }

  /** The input's columns as they now are, and then those that the node adds. */
  private Schema widened(Plan.Unary node) {
    return input.schema().plus(node.schema().fields().subList(width, node.schema().size()));
  }

  private Plan narrowed(Plan wide, Plan original) {
    int added = input.schema().size() - width;
    List<Integer> kept =
        IntStream.range(0, original.schema().size())
            .mapToObj(i -> i < width ? i : i + added)
            .toList();
    return new Plan.Project(wide, Terms.columnsAt(wide.schema(), kept), original.schema());
  }

  private Term shallow(Term term) {
    return shallow(term, List.of());
  }

  private AggregateCall shallow(AggregateCall call) {
    Term filter = call.filter() == null ? null : shallow(call.filter(), List.of());
    List<Term> guards = filter == null ? List.of() : List.of(is(filter, true));
    return new AggregateCall(
        call.function(),
        call.arguments().stream().map(term -> shallow(term, guards)).toList(),
        filter,
        call.type());
  }

  /**
   * The term is evaluated only in the rows where all the guards, none of which is ever null, are
   * true.
   */
  private Term shallow(Term term, List<Term> guards) {
    List<Term> arguments = new ArrayList<>(term.arguments());
    ScalarFunction function = term instanceof Term.Call call ? call.function() : null;
    List<Term> open = new ArrayList<>(guards);
    // A body over elements is computed for each element, so only the array can move.
    int movable = function != null && function.bindsVariables() ? 1 : arguments.size();
    for (int i = 0; i < movable; i++) {
      List<Term> own = open;
      if (function == ScalarFunction.CASE && i % 2 == 1) {
        own = Stream.concat(open.stream(), Stream.of(is(arguments.get(i - 1), true))).toList();
      }
      Term argument = shallow(arguments.get(i), own);
      arguments.set(i, argument.height() < GREATEST_HEIGHT ? argument : column(argument, own));
      if (function != null) {
        goesOn(function, arguments, i).ifPresent(open::add);
      }
    }
    return term.withArguments(arguments);
  }

  /** What must hold for the arguments after this one to be evaluated. */
  private static Optional<Term> goesOn(
      ScalarFunction function, List<Term> arguments, int position) {
    Term argument = arguments.get(position);
    return switch (function) {
      case AND -> Optional.of(isNot(argument, false));
      case OR -> Optional.of(isNot(argument, true));
      case COALESCE -> Optional.of(Terms.condition(ScalarFunction.IS_NULL, argument));
      case CASE ->
          position % 2 == 1
              ? Optional.of(isNot(arguments.get(position - 1), true))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Term column(Term term, List<Term> guards) {
    Term guarded =
        guards.isEmpty() || !Fallibility.canFail(term)
            ? term
            : new Term.Call(
                ScalarFunction.CASE,
                List.of(Terms.and(guards), term, new Term.Literal(null, term.type())),
                term.type());
    Schema schema = input.schema().plus(List.of(new Field("...", term.type())));
    input =
        new Plan.Project(
            input,
            Stream.concat(Terms.allColumns(input.schema()).stream(), Stream.of(guarded)).toList(),
            schema);
    return Term.Column.of(schema, schema.size() - 1);
  }

  private static Term is(Term condition, boolean value) {
    return Terms.condition(
        ScalarFunction.EQ_NULL_SAFE, condition, new Term.Literal(value, Type.BOOLEAN));
  }

  private static Term isNot(Term condition, boolean value) {
    return Terms.condition(ScalarFunction.NOT, is(condition, value));
  }
}
