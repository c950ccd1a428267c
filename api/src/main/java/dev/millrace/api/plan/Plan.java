package dev.millrace.api.plan;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked, immutable tree of relational operators. One node may be the input of several, so code
 * that walks a plan remembers nodes by identity.
 *
 * <p>Only {@link Sort} orders rows, and only {@link Project}, {@link Filter} and {@link Limit} keep
 * their input's order. Keys of groups, windows and joins treat NaN as equal to itself and -0.0 as
 * equal to 0.0.
 */
public sealed interface Plan {
  Schema schema();

  List<Plan> inputs();

  /** Every term that this node computes from its inputs' columns. */
  List<Term> terms();

  /** This node over as many other inputs, whose columns have the same types. */
  default Plan withInputs(List<Plan> inputs) {
    Rewriting.requireSameTypes(this, inputs);
    return accept(new Rebuilding(inputs, UnaryOperator.identity()));
  }

  /** This node with each of its {@link #terms} replaced by one of the same type. */
  default Plan mapTerms(UnaryOperator<Term> change) {
    return accept(new Rebuilding(inputs(), change));
  }

  <R> R accept(Visitor<R> visitor);

  /** Every node of this plan once, each after its inputs. Safe at any depth. */
  default List<Plan> nodes() {
    return Rewriting.bottomUp(this);
  }

  /**
   * Applies {@code rule} once to each node, in the order of {@link #nodes} and over its rewritten
   * inputs. A node whose inputs did not change is given as the same object, and a shared node stays
   * shared. Safe at any depth.
   */
  default Plan rewrite(UnaryOperator<Plan> rule) {
    return Rewriting.rewrite(this, rule);
  }

  /** Whether any term reads the current date or time. */
  default boolean usesClock() {
    return nodes().stream().flatMap(node -> node.terms().stream()).anyMatch(Term::usesClock);
  }

  /** This plan with every reading of the clock set to {@code now}. */
  default Plan withClock(Instant now) {
    Term reading = Term.Literal.clock(now);
    return rewrite(
        node ->
            node.terms().stream().anyMatch(Term::usesClock)
                ? node.mapTerms(
                    term ->
                        term.rewrite(
                            part ->
                                part instanceof Term.Literal && part.usesClock() ? reading : part))
                : node);
  }

  /**
   * One method for each kind of node and no default, so the compiler names a kind that is missed.
   */
  interface Visitor<R> {
    R scan(Scan scan);

    R held(Held held);

    R project(Project project);

    R filter(Filter filter);

    R join(Join join);

    R aggregate(Aggregate aggregate);

    R window(Window window);

    R sort(Sort sort);

    R limit(Limit limit);

    R union(Union union);

    R explode(Explode explode);
  }

  /** A node with no input. */
  sealed interface Leaf extends Plan {
    @Override
    default List<Plan> inputs() {
      return List.of();
    }

    @Override
    default List<Term> terms() {
      return List.of();
    }
  }

  /** A node with one input. */
  sealed interface Unary extends Plan {
    Plan input();

    @Override
    default List<Plan> inputs() {
      return List.of(input());
    }
  }

  /**
   * All rows of a source. Two scans are equal only if they read the very same object: names repeat.
   */
  record Scan(Source source) implements Leaf {
    @Override
    public Schema schema() {
      return source.schema();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scan(this);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Scan scan && source == scan.source;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(source);
    }
  }

  /** The rows of an engine's own frame, which only that engine is given. */
  record Held(Object frame, Schema schema) implements Leaf {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.held(this);
    }
  }

  /** One term for each column of {@code schema}. */
  record Project(Plan input, List<Term> terms, Schema schema) implements Unary {
    public Project {
      terms = List.copyOf(terms);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.project(this);
    }
  }

  /** The rows for which {@code condition} is true. */
  record Filter(Plan input, Term condition, Schema schema) implements Unary {
    public Filter(Plan input, Term condition) {
      this(input, condition, input.schema());
    }

    @Override
    public List<Term> terms() {
      return List.of(condition);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.filter(this);
    }
  }

  /**
   * The condition sees the left columns and then the right, and so does the result, except that
   * semi and anti joins give the left alone. A cross join's condition is the literal true.
   */
  record Join(Plan left, Plan right, JoinType type, Term condition, Schema schema) implements Plan {
    @Override
    public List<Plan> inputs() {
      return List.of(left, right);
    }

    @Override
    public List<Term> terms() {
      return List.of(condition);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.join(this);
    }
  }

  /**
   * One row for each distinct key, with the keys and then the calls. With no keys there is exactly
   * one row; with no calls this is {@code distinct}.
   */
  record Aggregate(Plan input, List<Term> keys, List<AggregateCall> calls, Schema schema)
      implements Unary {
    public Aggregate {
      keys = List.copyOf(keys);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Term> terms() {
      return Stream.concat(keys.stream(), calls.stream().flatMap(call -> call.terms().stream()))
          .toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aggregate(this);
    }
  }

  /** The input's columns and then one for each call. */
  record Window(
      Plan input,
      List<Term> partitionBy,
      List<SortKey> orderBy,
      List<WindowCall> calls,
      Schema schema)
      implements Unary {
    public Window {
      partitionBy = List.copyOf(partitionBy);
      orderBy = List.copyOf(orderBy);
      calls = List.copyOf(calls);
    }

    @Override
    public List<Term> terms() {
      return Stream.of(
              partitionBy.stream(),
              orderBy.stream().map(SortKey::term),
              calls.stream().flatMap(call -> call.terms().stream()))
          .flatMap(terms -> terms)
          .toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.window(this);
    }
  }

  /** Rows with equal keys come in any order. */
  record Sort(Plan input, List<SortKey> keys, Schema schema) implements Unary {
    public Sort {
      keys = List.copyOf(keys);
    }

    public Sort(Plan input, List<SortKey> keys) {
      this(input, keys, input.schema());
    }

    @Override
    public List<Term> terms() {
      return keys.stream().map(SortKey::term).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sort(this);
    }
  }

  /** Skips {@code offset} rows and keeps up to {@code count}. */
  record Limit(Plan input, long offset, long count, Schema schema) implements Unary {
    /** The count of an offset with no limit. */
    public static final long ALL = Long.MAX_VALUE;

    public Limit(Plan input, long offset, long count) {
      this(input, offset, count, input.schema());
    }

    @Override
    public List<Term> terms() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.limit(this);
    }
  }

  /** All rows of all inputs, whose columns have the same types in the same order. */
  record Union(List<Plan> inputs, Schema schema) implements Plan {
    public Union {
      inputs = List.copyOf(inputs);
    }

    @Override
    public List<Term> terms() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.union(this);
    }
  }

  /**
   * The input's columns and then one element of {@code array}, for each element. With {@code
   * outer}, a null or empty array gives one row with null.
   */
  record Explode(Plan input, Term array, boolean outer, Schema schema) implements Unary {
    @Override
    public List<Term> terms() {
      return List.of(array);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.explode(this);
    }
  }
}
