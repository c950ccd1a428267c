package dev.millrace.api.optimize;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * Joins inputs greedily: always the two parts that a condition connects and that cost least. Parts
 * that nothing connects come last.
 */
final class JoinOrder {
  /**
   * Ties go by the columns, so that the written order decides only between inputs that look alike.
   */
  private static final Comparator<JoinedInputs> SMALLEST_FIRST =
      Comparator.<JoinedInputs>comparingDouble(part -> part.size().rows())
          .thenComparing(part -> part.plan().schema().toString());

  /** What a row of the smaller side costs, against one of the result. */
  private static final double BUILD_WEIGHT = 0.25;

  private final List<JoinedInputs> parts = new ArrayList<>();
  private final List<JoinKey> keys;
  private final List<Term> otherConditions;

  /** Two inputs have no order to choose, and engines pick the side to build on as they run. */
  private final boolean reorders;

  /** None of the conditions can fail, and each reads several inputs. */
  JoinOrder(List<Plan> inputs, List<Term> conditions, Estimator estimator) {
    this.reorders = inputs.size() > 2;
    int offset = 0;
    for (Plan input : inputs) {
      parts.add(
          JoinedInputs.of(input, offset, reorders ? estimator.of(input) : new Estimate(1, 1)));
      offset += input.schema().size();
    }
    if (reorders) {
      parts.sort(SMALLEST_FIRST);
    }
    this.keys = JoinKey.among(parts, conditions);
    this.otherConditions = new ArrayList<>(conditions);
    otherConditions.removeIf(JoinKey::isPartOfOne);
    keys.forEach(key -> parts.replaceAll(part -> part.filter(key.within(part))));
  }

  /**
   * All inputs, joined. A condition that can fail waits for all safe conditions, and earlier ones
   * that can fail, on the parts that it reads. It can then be the key between parts that nothing
   * else connects.
   */
  JoinedInputs join(List<Term> fallible) {
    for (List<JoinedInputs> next = nextConnected(); !next.isEmpty(); next = nextConnected()) {
      joinAll(next, List.of());
    }
    int next = 0;
    for (; fallible.stream().skip(next).anyMatch(later -> readBy(later).size() > 1); next++) {
      joinAll(readBy(fallible.get(next)), List.of(fallible.get(next)));
    }
    joinAll(List.copyOf(parts), List.of());
    return parts.get(0).filter(fallible.subList(next, fallible.size()));
  }

  /** The best pair on keys, else the parts of the cheapest other condition, else none. */
  private List<JoinedInputs> nextConnected() {
    List<List<JoinedInputs>> choices = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      for (JoinedInputs other : parts.subList(i + 1, parts.size())) {
        if (keySelectivity(parts.get(i), other).isPresent()) {
          choices.add(List.of(parts.get(i), other));
        }
      }
    }
    if (choices.isEmpty()) {
      otherConditions.forEach(condition -> choices.add(readBy(condition)));
    }
    return choices.stream()
        .min(
            Comparator.<List<JoinedInputs>>comparingInt(List::size)
                .thenComparingDouble(choice -> cost(choice.get(0), choice.get(1))))
        .orElse(List.of());
  }

  private List<JoinedInputs> readBy(Term condition) {
    BitSet columns = condition.columns();
    return parts.stream()
        .filter(part -> columns.isEmpty() || part.columns().intersects(columns))
        .toList();
  }

  private void joinAll(List<JoinedInputs> chosen, List<Term> last) {
    JoinedInputs joined = chosen.get(0);
    for (int i = 1; i < chosen.size(); i++) {
      List<Term> extra = i == chosen.size() - 1 ? last : List.of();
      joined =
          reorders && chosen.get(i).size().rows() > joined.size().rows()
              ? joinTwo(chosen.get(i), joined, extra)
              : joinTwo(joined, chosen.get(i), extra);
    }
    BitSet columns = joined.columns();
    parts.removeIf(part -> part.columns().intersects(columns));
    parts.add(chosen.size() == 1 ? joined.filter(last) : joined);
  }

  private JoinedInputs joinTwo(JoinedInputs left, JoinedInputs right, List<Term> last) {
    Estimate size = size(left, right);
    BitSet both = left.columnsWith(right);
    List<Term> conditions = new ArrayList<>();
    keys.forEach(key -> key.between(left, right).ifPresent(conditions::add));
    otherConditions.stream()
        .filter(condition -> Terms.readsOnly(condition, both))
        .forEach(conditions::add);
    otherConditions.removeIf(condition -> Terms.readsOnly(condition, both));
    conditions.addAll(last);
    return left.join(right, conditions, size);
  }

  /**
   * The rows that come out, and those of the smaller side before its filters, which are only
   * guesses.
   */
  private double cost(JoinedInputs left, JoinedInputs right) {
    return size(left, right).rows()
        + BUILD_WEIGHT * Math.min(left.size().unfiltered(), right.size().unfiltered());
  }

  private Estimate size(JoinedInputs left, JoinedInputs right) {
    double kept = keySelectivity(left, right).orElse(1);
    return new Estimate(
        left.size().rows() * right.size().rows() * kept,
        Math.max(1, left.size().unfiltered() * right.size().unfiltered() * kept));
  }

  /** The share of all pairs of rows that have equal keys, if there are keys between the two. */
  private OptionalDouble keySelectivity(JoinedInputs left, JoinedInputs right) {
    double smaller = Math.min(left.size().unfiltered(), right.size().unfiltered());
    DoubleStream computed =
        otherConditions.stream()
            .filter(condition -> isKey(condition, left, right) || isKey(condition, right, left))
            .mapToDouble(condition -> smaller);
    double[] values =
        DoubleStream.concat(
                keys.stream()
                    .filter(key -> key.between(left, right).isPresent())
                    .mapToDouble(JoinKey::values),
                computed)
            .toArray();
    // Several keys together have no more values than the smaller side has rows.
    double together = Math.min(smaller, DoubleStream.of(values).reduce(1, (a, b) -> a * b));
    return DoubleStream.of(values).map(one -> 1 / Math.max(one, together)).min();
  }

  private static boolean isKey(Term condition, JoinedInputs first, JoinedInputs second) {
    return (Terms.is(condition, ScalarFunction.EQ)
            || Terms.is(condition, ScalarFunction.EQ_NULL_SAFE))
        && Terms.readsOnly(condition.arguments().get(0), first.columns())
        && Terms.readsOnly(condition.arguments().get(1), second.columns());
  }
}
