package dev.millrace.runtime.maintain;

import dev.millrace.api.batch.Micros;
import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A short condition that some values pass, by which a scan can skip files and row groups. */
final class Bounds {
  private static final int MOST_LISTED = 256;
  private static final int MOST_RANGES = 8;

  private Bounds() {}

  static Optional<Term> around(Term.Column column, List<@Nullable Object> values) {
    List<Object> known = values.stream().filter(Objects::nonNull).distinct().toList();
    Optional<Term> ofKnown =
        switch (column.type().kind()) {
          case BYTE, SHORT, INT, LONG ->
              ranges(column, known, value -> ((Number) value).longValue());
          case DATE -> ranges(column, known, value -> ((LocalDate) value).toEpochDay());
          case TIMESTAMP -> ranges(column, known, value -> Micros.of((Instant) value));
          case TIMESTAMP_NTZ -> ranges(column, known, value -> Micros.of((LocalDateTime) value));
          case STRING, DECIMAL, BOOLEAN -> listed(column, known);
          case FLOAT, DOUBLE, BINARY, ARRAY, STRUCT, MAP, NULL -> Optional.empty();
        };
    return values.contains(null)
        ? ofKnown.map(
            bounds -> Terms.or(List.of(bounds, Terms.condition(ScalarFunction.IS_NULL, column))))
        : ofKnown;
  }

  private static Optional<Term> listed(Term column, List<Object> values) {
    return values.size() > MOST_LISTED
        ? Optional.empty()
        : Optional.of(
            Calls.of(
                ScalarFunction.IN,
                Stream.concat(
                        Stream.of(column),
                        values.stream().map(value -> new Term.Literal(value, column.type())))
                    .toList()));
  }

  /**
   * Leaves out the widest gaps, so that a change to old and to new rows does not read all between.
   */
  private static Optional<Term> ranges(
      Term column, List<Object> values, ToLongFunction<Object> position) {
    List<Object> sorted = values.stream().sorted(Comparator.comparingLong(position)).toList();
    ToDoubleFunction<Integer> gapBefore =
        i ->
            (double) position.applyAsLong(sorted.get(i))
                - (double) position.applyAsLong(sorted.get(i - 1));
    List<Integer> ends =
        new ArrayList<>(
            IntStream.range(1, sorted.size())
                .boxed()
                .filter(i -> gapBefore.applyAsDouble(i) > 1)
                .sorted(Comparator.comparingDouble(gapBefore).reversed())
                .limit(MOST_RANGES - 1)
                .sorted()
                .toList());
    if (!sorted.isEmpty()) {
      ends.add(sorted.size());
    }
    List<Term> ranges = new ArrayList<>();
    int start = 0;
    for (int end : ends) {
      ranges.add(
          Terms.and(
              List.of(
                  Terms.condition(
                      ScalarFunction.GE,
                      column,
                      new Term.Literal(sorted.get(start), column.type())),
                  Terms.condition(
                      ScalarFunction.LE,
                      column,
                      new Term.Literal(sorted.get(end - 1), column.type())))));
      start = end;
    }
    return Optional.of(Terms.or(ranges));
  }
}
