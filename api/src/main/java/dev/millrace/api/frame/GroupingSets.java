package dev.millrace.api.frame;

import dev.millrace.api.optimize.Terms;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.typing.Calls;
import dev.millrace.api.typing.Casts;
import dev.millrace.api.typing.NestedRules;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Several groupings as one: each row is repeated for each set with the set's number, and a key that
 * the set lacks is null. It serves {@code Frame} and SQL, and is not for pipelines to call.
 *
 * @param sets positions among the keys
 */
public record GroupingSets(List<BitSet> sets) {
  private static final int MOST_CUBE_KEYS = 12;

  static GroupingSets rollup(int keys) {
    requireKeys("rollup", keys, Long.SIZE - 1);
    return new GroupingSets(
        IntStream.rangeClosed(0, keys).mapToObj(kept -> Terms.span(0, kept)).toList());
  }

  static GroupingSets cube(int keys) {
    requireKeys("cube", keys, MOST_CUBE_KEYS);
    return new GroupingSets(
        LongStream.range(0, 1L << keys)
            .mapToObj(bits -> BitSet.valueOf(new long[] {bits}))
            .toList());
  }

  /** The array of the sets' numbers, to explode. */
  public Term numbers() {
    return array(IntStream.range(0, sets.size()).boxed().toList(), Type.INT);
  }

  /** The key where the row's set has it, and otherwise null. */
  public Term masked(Term key, int position, Term number) {
    return Calls.of(ScalarFunction.CASE, has(position, number), key);
  }

  Term grouping(int position, Term number) {
    return Casts.to(Calls.of(ScalarFunction.NOT, has(position, number)), Type.BYTE);
  }

  public Term groupingId(int keys, Term number) {
    List<Long> ids =
        sets.stream()
            .map(
                set ->
                    IntStream.range(0, keys)
                        .filter(key -> !set.get(key))
                        .mapToLong(key -> 1L << (keys - 1 - key))
                        .sum())
            .toList();
    return NestedRules.item(array(ids, Type.LONG), number);
  }

  private Term has(int position, Term number) {
    Stream<Term> numbers =
        IntStream.range(0, sets.size())
            .filter(set -> sets.get(set).get(position))
            .mapToObj(set -> new Term.Literal(set, Type.INT));
    return Calls.of(ScalarFunction.IN, Stream.concat(Stream.of(number), numbers).toList());
  }

  private static Term array(List<?> values, Type type) {
    return new Term.Literal(values, Type.array(type));
  }

  private static void requireKeys(String operation, int keys, int most) {
    if (keys < 1 || keys > most) {
      throw new SchemaException(
          "a " + operation + " takes from 1 to " + most + " keys, not " + keys);
    }
  }
}
