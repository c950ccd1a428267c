package dev.millrace.examples.tpch.queries;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lit;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Period;

/** What several queries say alike. */
final class Phrases {
  /** What a line item brought in, after its discount. */
  static final Expr REVENUE = col("l_extendedprice").multiply(lit(1).minus(col("l_discount")));

  private Phrases() {}

  static Expr on(String left, String right) {
    return col(left).eq(col(right));
  }

  static Expr during(String column, String firstDay, Period period) {
    LocalDate start = LocalDate.parse(firstDay);
    return col(column).ge(start).and(col(column).lt(start.plus(period)));
  }

  static BigDecimal exactly(String number) {
    return new BigDecimal(number);
  }

  static Frame nationsOf(String name, Frame nation, Frame region) {
    return nation.join(region.filter(col("r_name").eq(name)), on("n_regionkey", "r_regionkey"));
  }

  static Frame suppliersIn(String name, Frame supplier, Frame nation) {
    return supplier.join(nation.filter(col("n_name").eq(name)), on("s_nationkey", "n_nationkey"));
  }
}
