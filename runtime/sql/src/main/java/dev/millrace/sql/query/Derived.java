package dev.millrace.sql.query;

import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.SortKey;
import dev.millrace.api.plan.Term;
import dev.millrace.api.plan.WindowCall;
import java.util.List;
import java.util.stream.Stream;

/** A value that is not computed from one row alone, so that an operator must add it as a column. */
sealed interface Derived {
  /** What must be there before it can be computed. */
  List<Term> terms();

  record Aggregate(AggregateCall call) implements Derived {
    @Override
    public List<Term> terms() {
      return call.terms();
    }
  }

  /** The row's number among the rows of its group that have the same values. */
  record Repetition(List<Term> terms) implements Derived {}

  /** A call of {@code grouping_id}. */
  record GroupingId(List<Term> terms) implements Derived {}

  record Windowed(List<Term> partitionBy, List<SortKey> orderBy, WindowCall call)
      implements Derived {
    @Override
    public List<Term> terms() {
      return Stream.of(
              partitionBy.stream(), orderBy.stream().map(SortKey::term), call.terms().stream())
          .flatMap(terms -> terms)
          .toList();
    }
  }

  /** {@code identity} keeps two like calls apart, as each multiplies the rows. */
  record Element(Term array, boolean keepEmpty, Object identity) implements Derived {
    @Override
    public List<Term> terms() {
      return List.of(array);
    }
  }

  /**
   * A subquery's value, or whether it has a row, or whether it has this {@code row}.
   *
   * @param outer the variables of the query around it that it reads
   */
  record Subquery(Form form, Table table, List<Term> row, List<Term.Column> outer)
      implements Derived {
    enum Form {
      SCALAR,
      EXISTS,
      IN
    }

    @Override
    public List<Term> terms() {
      return Stream.<Term>concat(row.stream(), outer.stream()).toList();
    }
  }
}
