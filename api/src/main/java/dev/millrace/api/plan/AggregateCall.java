package dev.millrace.api.plan;

import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a group or a window frame.
 *
 * @param filter when present, only rows for which it is true count, and arguments are evaluated for
 *     those alone
 */
public record AggregateCall(
    AggregateFunction function, List<Term> arguments, @Nullable Term filter, Type type) {
  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  /** What the call reads: its arguments and its filter. */
  public List<Term> terms() {
    return Stream.concat(arguments.stream(), Stream.ofNullable(filter)).toList();
  }

  /**
   * The order in which the call takes its values: a {@code LISTAGG}'s keys, and then the value
   * itself.
   */
  public List<SortKey> order() {
    List<SortKey> keys = new ArrayList<>();
    for (int i = 2; function == AggregateFunction.LISTAGG && i < arguments.size(); i += 3) {
      keys.add(new SortKey(arguments.get(i), isTrue(i + 1), isTrue(i + 2)));
    }
    keys.add(new SortKey(arguments.get(0), true, true));
    return keys;
  }

  private boolean isTrue(int position) {
    return Objects.equals(((Term.Literal) arguments.get(position)).value(), true);
  }

  /** This call with each of its {@link #terms} replaced by one of the same type. */
  public AggregateCall mapTerms(UnaryOperator<Term> change) {
    return new AggregateCall(
        function,
        arguments.stream().map(change).toList(),
        filter == null ? null : change.apply(filter),
        type);
  }

  @Override
  public String toString() {
    return Notation.aggregate(function, arguments.stream().map(Term::toString).toList());
  }
}
