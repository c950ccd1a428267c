package dev.millrace.engine.local.group;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.AggregateCall;
import dev.millrace.api.plan.AggregateFunction;
import dev.millrace.engine.local.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sum of longs or decimals, or the average of decimals. Sums are kept in longs, and what those
 * cannot hold is set aside, so only a result can overflow, whatever the order of the rows.
 */
final class ExactSum implements Accumulator {
  private final AggregateCall call;
  private final int scale;

  /** Each group's sum and then its count, side by side so that a row touches one cache line. */
  private long[] states = {};

  private @Nullable BigInteger[] excess = {};

  ExactSum(AggregateCall call) {
    this.call = call;
    this.scale =
        call.arguments().get(0).type() instanceof Type.Decimal decimal ? decimal.scale() : 0;
  }

  @Override
  public void reserve(int groups) {
    states = States.reserve(states, Vectors.arrayLength(2L * groups));
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector vector = arguments.column(0);
    int rows = arguments.rows();
    if (vector instanceof LongVector longs) {
      long[] values = longs.values();
      boolean[] nulls = longs.nulls();
      for (int row = 0; row < rows; row++) {
        if (nulls == null || !nulls[row]) {
          add(groups[row], values[row], 1);
        }
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      if (vector.get(row) instanceof BigDecimal value) {
        setAside(groups[row], value.unscaledValue());
        add(groups[row], 0, 1);
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] to, int count) {
    ExactSum added = (ExactSum) other;
    for (int i = 0; i < count; i++) {
      add(to[i], added.states[2 * from[i]], added.states[2 * from[i] + 1]);
      BigInteger large = added.excessOf(from[i]);
      if (large != null) {
        setAside(to[i], large);
      }
    }
  }

  @Override
  public Vector finish(int groups) {
    Type.Decimal decimal = call.type() instanceof Type.Decimal type ? type : null;
    boolean average = call.function() == AggregateFunction.AVG;
    int addedDigits = decimal == null ? 0 : decimal.scale() - scale;
    long factor = BigInteger.TEN.pow(addedDigits).longValueExact();
    long largest =
        decimal == null || decimal.precision() > 18
            ? Long.MAX_VALUE
            : BigInteger.TEN.pow(decimal.precision()).longValueExact() - 1;
    VectorBuilder results = new VectorBuilder(call.type(), groups);
    for (int group = 0; group < groups; group++) {
      long sum = states[2 * group];
      long count = states[2 * group + 1];
      if (count == 0) {
        results.addNull();
      } else if (excessOf(group) != null || sum > largest / factor || sum < -largest / factor) {
        results.add(largeResult(group, average ? count : 1));
      } else {
        results.addLong(average ? divideHalfUp(sum * factor, count) : sum);
      }
    }
    return results.build();
  }

  private void add(int group, long value, long count) {
    long before = states[2 * group];
    long sum = before + value;
    if (((before ^ sum) & (value ^ sum)) < 0) {
      setAside(group, BigInteger.valueOf(before));
      sum = value;
    }
    states[2 * group] = sum;
    states[2 * group + 1] += count;
  }

  private void setAside(int group, BigInteger value) {
    if (group >= excess.length) {
      excess = Arrays.copyOf(excess, states.length / 2);
    }
    BigInteger before = excess[group];
    excess[group] = before == null ? value : before.add(value);
  }

  private @Nullable BigInteger excessOf(int group) {
    return group < excess.length ? excess[group] : null;
  }

  private static long divideHalfUp(long dividend, long divisor) {
    return dividend / divisor
        + (2 * Math.abs(dividend % divisor) >= divisor ? Long.signum(dividend) : 0);
  }

  private Object largeResult(int group, long divisor) {
    BigInteger sum =
        Objects.requireNonNullElse(excessOf(group), BigInteger.ZERO)
            .add(BigInteger.valueOf(states[2 * group]));
    if (!(call.type() instanceof Type.Decimal decimal)) {
      if (sum.bitLength() >= Long.SIZE) {
        throw overflow(new BigDecimal(sum));
      }
      return sum.longValue();
    }
    BigDecimal result =
        new BigDecimal(sum, scale)
            .divide(BigDecimal.valueOf(divisor), decimal.scale(), RoundingMode.HALF_UP);
    if (result.precision() > decimal.precision()) {
      throw overflow(result);
    }
    return result;
  }

  private DataException overflow(BigDecimal result) {
    return new DataException(
        DataException.Kind.OVERFLOW,
        call.function().name().toLowerCase(Locale.ROOT)
            + "("
            + call.arguments().get(0)
            + ") overflows: "
            + result.toPlainString()
            + " does not fit "
            + call.type()
            + ". Cast the values to a wider type first.");
  }
}
