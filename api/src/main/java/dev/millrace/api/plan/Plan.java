package dev.millrace.api.plan;

import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import java.util.List;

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

  /** A node with one input. */
  sealed interface Unary extends Plan {
    Plan input();

    @Override
    default List<Plan> inputs() {
      return List.of(input());
    }
  }

  /** All rows of a source. */
  record Scan(Source source) implements Plan {
    @Override
    public Schema schema() {
      return source.schema();
    }

    @Override
    public List<Plan> inputs() {
      return List.of();
    }
  }

  /** The rows of an engine's own frame, which only that engine is given. */
  record Held(Object frame, Schema schema) implements Plan {
    @Override
    public List<Plan> inputs() {
      return List.of();
    }
  }

  /** One term for each column of {@code schema}. */
  record Project(Plan input, List<Term> terms, Schema schema) implements Unary {
    public Project {
      terms = List.copyOf(terms);
    }
  }

  /** The rows for which {@code condition} is true. */
  record Filter(Plan input, Term condition, Schema schema) implements Unary {
    public Filter(Plan input, Term condition) {
      this(input, condition, input.schema());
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
  }

  /** Rows with equal keys come in any order. */
  record Sort(Plan input, List<SortKey> keys, Schema schema) implements Unary {
    public Sort {
      keys = List.copyOf(keys);
    }

    public Sort(Plan input, List<SortKey> keys) {
      this(input, keys, input.schema());
    }
  }

  /** Skips {@code offset} rows and keeps up to {@code count}. */
  record Limit(Plan input, long offset, long count, Schema schema) implements Unary {
    /** The count of an offset with no limit. */
    public static final long ALL = Long.MAX_VALUE;

    public Limit(Plan input, long offset, long count) {
      this(input, offset, count, input.schema());
    }
  }

  /** All rows of all inputs, whose columns have the same types in the same order. */
  record Union(List<Plan> inputs, Schema schema) implements Plan {
    public Union {
      inputs = List.copyOf(inputs);
    }
  }

  /**
   * The input's columns and then one element of {@code array}, for each element. With {@code
   * outer}, a null or empty array gives one row with null.
   */
  record Explode(Plan input, Term array, boolean outer, Schema schema) implements Unary {}
}
