package dev.millrace.sql.function;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Expressions;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.WindowSpec;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call. It notes what the function asks for, so that an argument or a clause
 * that the function does not know is refused instead of ignored.
 */
public final class Call {
  /** What may be written with a call, apart from its arguments. */
  public enum Clause {
    DISTINCT("DISTINCT"),
    FILTER("FILTER"),
    IGNORE_NULLS("IGNORE NULLS"),
    WITHIN_GROUP("WITHIN GROUP"),
    LAMBDA("a lambda"),
    INTERVAL("an interval");

    private final String text;

    Clause(String text) {
      this.text = text;
    }
  }

  /** An argument such as {@code x -> x + 1}. */
  public record Lambda(int parameters, Function<List<Expr>, Expr> body) {}

  /** What follows {@code WITHIN GROUP (ORDER BY}. */
  public record Order(Expr key, boolean ascending, boolean nullsFirst) {
    /** {@code value} in this direction. */
    public Expr sorting(Expr value) {
      if (ascending) {
        return nullsFirst ? value.ascNullsFirst() : value.ascNullsLast();
      }
      return nullsFirst ? value.descNullsFirst() : value.descNullsLast();
    }
  }

  /**
   * What follows {@code OVER}.
   *
   * @param fromStart whether every frame starts at its partition's first row
   */
  public record Over(WindowSpec window, boolean fromStart) {}

  private final String name;
  private final List<Expr> arguments;
  private final Map<Clause, Object> clauses = new java.util.EnumMap<>(Clause.class);
  private final Set<Clause> asked = EnumSet.noneOf(Clause.class);
  private Function<List<Expr>, Expr> firstInGroup = values -> Functions.lit(true);
  private @Nullable Over over;
  private int taken;

  public Call(String name, List<Expr> arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  /** {@code isFirst} tells whether a row is the first of its group with these values. */
  public void distinct(Function<List<Expr>, Expr> isFirst) {
    firstInGroup = isFirst;
    clauses.put(Clause.DISTINCT, true);
  }

  public void filter(Expr condition) {
    clauses.put(Clause.FILTER, condition);
  }

  public void ignoreNulls() {
    clauses.put(Clause.IGNORE_NULLS, true);
  }

  public void withinGroup(List<Order> order) {
    clauses.put(Clause.WITHIN_GROUP, order.toArray(Order[]::new));
  }

  public void lambda(Lambda lambda) {
    clauses.put(Clause.LAMBDA, lambda);
  }

  public void interval(Interval last) {
    clauses.put(Clause.INTERVAL, last);
  }

  public void over(Over window) {
    over = window;
  }

  /** Applies the function, and fails if it has left something out. */
  public Expr to(SqlFunction function) {
    Expr result = function.apply(this);
    if (taken < arguments.size()) {
      throw new SchemaException(name + " with " + count() + " is not supported; it takes " + taken);
    }
    for (Clause clause : clauses.keySet()) {
      if (!asked.contains(clause)) {
        throw new SchemaException(name + " with " + clause.text + " is not supported");
      }
    }
    return result;
  }

  String name() {
    return name;
  }

  int size() {
    return arguments.size();
  }

  Expr get(int index) {
    if (index >= arguments.size()) {
      throw new SchemaException(name + " needs more than " + count());
    }
    taken = Math.max(taken, index + 1);
    return arguments.get(index);
  }

  Expr get(int index, @Nullable Object otherwise) {
    return index < size() ? get(index) : Functions.lit(otherwise);
  }

  List<Expr> all() {
    taken = arguments.size();
    return arguments;
  }

  <T> T constant(int index, Class<T> type) {
    return Constants.valueOf(get(index), type)
        .orElseThrow(
            () ->
                new SchemaException(
                    "argument "
                        + (index + 1)
                        + " of "
                        + name
                        + " must be a constant "
                        + type.getSimpleName().toLowerCase(Locale.ROOT)));
  }

  boolean isText(int index) {
    return Expressions.literal(get(index))
        .filter(literal -> literal.value() instanceof String)
        .isPresent();
  }

  String text(int index) {
    return constant(index, String.class);
  }

  int integer(int index, int otherwise) {
    return index < size() ? constant(index, Integer.class) : otherwise;
  }

  boolean has(Clause clause) {
    asked.add(clause);
    return clauses.containsKey(clause);
  }

  /** The value in the rows that pass the call's {@code FILTER}, and null in the others. */
  Expr filtered(Expr value) {
    return has(Clause.FILTER)
        ? Functions.when((Expr) requireNonNull(clauses.get(Clause.FILTER)), value)
        : value;
  }

  /** As {@link #filtered}, and under {@code DISTINCT} also null where the {@code key} repeats. */
  Expr counted(Expr value, List<Expr> key) {
    if (!has(Clause.DISTINCT)) {
      return filtered(value);
    }
    if (over != null) {
      throw new SchemaException(name + " with DISTINCT over a window is not supported");
    }
    return Functions.when(
        firstInGroup.apply(key.stream().map(this::filtered).toList()), filtered(value));
  }

  List<Order> order() {
    return has(Clause.WITHIN_GROUP)
        ? List.of((Order[]) requireNonNull(clauses.get(Clause.WITHIN_GROUP)))
        : List.of();
  }

  Lambda lambda() {
    if (!has(Clause.LAMBDA)) {
      throw new SchemaException(name + " needs a lambda, such as x -> x > 0, as its last argument");
    }
    return (Lambda) requireNonNull(clauses.get(Clause.LAMBDA));
  }

  /** The last argument, if it is an interval. */
  Optional<Interval> interval() {
    return has(Clause.INTERVAL)
        ? Optional.ofNullable((Interval) clauses.get(Clause.INTERVAL))
        : Optional.empty();
  }

  Optional<Over> over() {
    return Optional.ofNullable(over);
  }

  private String count() {
    return arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
  }
}
