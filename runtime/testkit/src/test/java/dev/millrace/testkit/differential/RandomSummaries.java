package dev.millrace.testkit.differential;

import static dev.millrace.api.frame.Functions.*;
import static dev.millrace.api.frame.Functions.abs;
import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.boolAnd;
import static dev.millrace.api.frame.Functions.boolOr;
import static dev.millrace.api.frame.Functions.collectList;
import static dev.millrace.api.frame.Functions.collectSet;
import static dev.millrace.api.frame.Functions.corr;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.countIf;
import static dev.millrace.api.frame.Functions.cumeDist;
import static dev.millrace.api.frame.Functions.denseRank;
import static dev.millrace.api.frame.Functions.first;
import static dev.millrace.api.frame.Functions.lag;
import static dev.millrace.api.frame.Functions.last;
import static dev.millrace.api.frame.Functions.lead;
import static dev.millrace.api.frame.Functions.listagg;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.maxBy;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.minBy;
import static dev.millrace.api.frame.Functions.mode;
import static dev.millrace.api.frame.Functions.ntile;
import static dev.millrace.api.frame.Functions.percentRank;
import static dev.millrace.api.frame.Functions.percentile;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.rowNumber;
import static dev.millrace.api.frame.Functions.stddev;
import static dev.millrace.api.frame.Functions.stddevPop;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.varPop;
import static dev.millrace.api.frame.Functions.variance;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.frame.WindowSpec;
import java.util.List;

/** Random aggregates and window functions whose results do not depend on the order of the input. */
final class RandomSummaries {
  private final Ingredients x;
  private final Dice dice;

  RandomSummaries(Ingredients ingredients) {
    this.x = ingredients;
    this.dice = ingredients.dice();
  }

  Expr aggregate() {
    Expr a = x.comparable();
    Expr b = x.comparable();
    Expr n = x.exactNumber();
    // With mixed signs, whether a running total overflows depends on the order.
    Expr summed = dice.percent(50) ? when(n.gt(0), n) : when(n.between(-1e15, 1e15), n);
    return dice.oneOf(
        count(),
        count(x.any()),
        countDistinct(a),
        countDistinct(a, b),
        countIf(x.condition()),
        sum(summed),
        sum(summed),
        avg(
            summed.tryCast(
                dice.oneOf("decimal(12,3)", "decimal(30,4)", "decimal(38,10)", "short"))),
        min(a),
        max(a),
        minBy(a, b),
        maxBy(a, b),
        boolAnd(x.condition()),
        boolOr(x.condition()),
        mode(a),
        listagg(x.text(), ","),
        listagg(x.text(), "", direction(a), direction(b)),
        collectList(a),
        collectSet(a));
  }

  /** Engines may differ in the last bits of these, so nothing is computed from them. */
  Expr inexactAggregate() {
    Expr n = x.number().cast(Type.DOUBLE);
    Expr a = when(abs(n).lt(1e4).or(abs(n).ge(Double.POSITIVE_INFINITY)), n);
    return dice.oneOf(
        sum(a),
        avg(a),
        stddev(a),
        stddevPop(a),
        variance(a),
        varPop(a),
        corr(a, x.small()),
        percentile(a, dice.oneOf(0.0, 0.25, 0.5, 0.9, 1.0)));
  }

  /** Calls over one window, in which only rows that are equal throughout are tied. */
  List<Expr> overTotalOrder(List<Expr> order) {
    WindowSpec window = partition().orderBy(order.toArray(Expr[]::new));
    return dice.several(
        1,
        3,
        () -> {
          Expr a = x.any();
          int rows = dice.between(0, 3);
          long[] frame = frame();
          WindowSpec framed = window.rowsBetween(frame[0], frame[1]);
          return dice.oneOf(
              rowNumber().over(window),
              ntile(rows + 1).over(window),
              lag(a, rows).over(window),
              lead(a, rows, x.constant()).over(window),
              first(a, dice.percent(50)).over(framed),
              last(a, dice.percent(50)).over(framed),
              aggregate().over(framed),
              aggregate().over(framed));
        });
  }

  /** A call that gives tied rows the same value. */
  Expr overPeers() {
    WindowSpec ordered = partition().orderBy(direction(x.comparable()));
    Expr key = dice.percent(80) ? x.number() : x.of(Type.Kind.DATE);
    long[] frame = frame();
    return dice.oneOf(
        rank().over(ordered),
        denseRank().over(ordered),
        percentRank().over(ordered),
        cumeDist().over(ordered),
        aggregate().over(ordered),
        aggregate().over(partition()),
        aggregate().over(partition().orderBy(direction(key)).rangeBetween(frame[0], frame[1])),
        count().over(partition().orderBy(direction(key)).rangeBetween(frame[0], frame[1])));
  }

  Expr direction(Expr key) {
    return dice.oneOf(key.asc(), key.desc(), key.ascNullsLast(), key.descNullsFirst());
  }

  private WindowSpec partition() {
    return Window.partitionBy(dice.several(0, 1, x::comparable).toArray(Expr[]::new));
  }

  private long[] frame() {
    long start = dice.between(-3, 1);
    long end = start + dice.between(0, 3);
    return new long[] {
      dice.percent(25) ? Window.unboundedPreceding() : start,
      dice.percent(25) ? Window.unboundedFollowing() : end
    };
  }
}
