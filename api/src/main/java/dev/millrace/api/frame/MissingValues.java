package dev.millrace.api.frame;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills or drops missing values. As in Spark's {@code na()}, NaN is missing too. */
public final class MissingValues {
  private final Frame frame;
  private final Relation relation;
  private final boolean countsNaN;

  MissingValues(Frame frame, boolean countsNaN) {
    this.frame = frame;
    this.relation = frame.relation();
    this.countsNaN = countsNaN;
  }

  /**
   * Drops the rows that miss a value in any of these columns, or with none given, in any column.
   */
  public Frame drop(String... columns) {
    return keep(ScalarFunction.AND, columns);
  }

  /** Drops the rows that miss every value of these columns, or with none given, of all columns. */
  public Frame dropIfAll(String... columns) {
    return keep(ScalarFunction.OR, columns);
  }

  /** Fills these columns or, with none given, every column whose type holds the value unchanged. */
  public Frame fill(Object value, String... columns) {
    if (columns.length > 0) {
      return fill(
          Stream.of(columns).distinct().collect(Collectors.toMap(name -> name, name -> value)));
    }
    Term filler = filler(value);
    List<Selected> filled = relation.columns();
    filled.replaceAll(
        column ->
            fitted(filler, column.term().type()).map(term -> filled(column, term)).orElse(column));
    return frame.with(relation.project(relation.plan(), filled));
  }

  /** Fills each named column with its value. Types stay as they are. */
  public Frame fill(Map<String, ?> values) {
    List<Selected> filled = relation.columns();
    values.forEach(
        (name, value) -> {
          int position = new Scope(relation).position(name);
          Selected column = filled.get(position);
          Term filler = filler(value);
          Type type = column.term().type();
          Term term =
              fitted(filler, type)
                  .orElseThrow(
                      () ->
                          new SchemaException(
                              "cannot fill '"
                                  + name
                                  + "', which is "
                                  + type
                                  + ", with the "
                                  + filler.type()
                                  + " "
                                  + filler));
          filled.set(position, filled(column, term));
        });
    return frame.with(relation.project(relation.plan(), filled));
  }

  private Term filler(Object value) {
    Binder binder = new Binder(relation);
    Term term = binder.bind(Node.value(value));
    binder.requireRowWise("fill");
    return term;
  }

  private static Optional<Term> fitted(Term filler, Type type) {
    if (filler instanceof Term.Literal literal
        && literal.value() instanceof Number number
        && type.kind().isNumeric()) {
      return Optional.ofNullable(Numbers.exactly(number, type))
          .map(value -> new Term.Literal(value, type));
    }
    return filler.type().equals(type) ? Optional.of(filler) : Optional.empty();
  }

  private Selected filled(Selected column, Term filler) {
    Term term = column.term();
    return column.withTerm(
        mayBeNaN(term)
            ? Calls.of(ScalarFunction.CASE, isPresent(term), term, filler)
            : Calls.of(ScalarFunction.COALESCE, term, filler));
  }

  private Frame keep(ScalarFunction combination, String[] names) {
    List<Selected> columns =
        names.length == 0
            ? relation.visibleColumns()
            : Stream.of(names).map(new Scope(relation)::resolve).toList();
    Term condition =
        Calls.combine(
            combination, columns.stream().map(column -> isPresent(column.term())).toList());
    return frame.with(relation.over(new Plan.Filter(relation.plan(), condition)));
  }

  private Term isPresent(Term term) {
    Term notNull = Calls.of(ScalarFunction.IS_NOT_NULL, term);
    return mayBeNaN(term)
        ? Calls.of(
            ScalarFunction.AND,
            notNull,
            Calls.of(ScalarFunction.NOT, Calls.of(ScalarFunction.IS_NAN, term)))
        : notNull;
  }

  private boolean mayBeNaN(Term term) {
    return countsNaN && term.type().kind().isFloating();
  }
}
