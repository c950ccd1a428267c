package dev.millrace.examples.tpch.queries;

import static dev.millrace.api.frame.Functions.asc;
import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countIf;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.not;
import static dev.millrace.api.frame.Functions.substring;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.examples.tpch.queries.Phrases.REVENUE;
import static dev.millrace.examples.tpch.queries.Phrases.during;
import static dev.millrace.examples.tpch.queries.Phrases.on;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import java.time.LocalDate;
import java.time.Period;

/** Orders, their shipping and the customers behind them. */
@Pipeline(name = "tpch")
public final class OrderQueries {
  @Transform(materialized = true, description = "Shipping priority")
  public Frame q03(
      @Input("customer") Frame customer,
      @Input("orders") Frame orders,
      @Input("lineitem") Frame lineitem) {
    LocalDate day = LocalDate.of(1995, 3, 15);
    return customer
        .filter(col("c_mktsegment").eq("BUILDING"))
        .join(orders.filter(col("o_orderdate").lt(day)), on("c_custkey", "o_custkey"))
        .join(lineitem.filter(col("l_shipdate").gt(day)), on("o_orderkey", "l_orderkey"))
        .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
        .agg(sum(REVENUE).as("revenue"))
        .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .orderBy(desc("revenue"), asc("o_orderdate"))
        .limit(10);
  }

  @Transform(materialized = true, description = "Order priority checking")
  public Frame q04(@Input("orders") Frame orders, @Input("lineitem") Frame lineitem) {
    Frame late = lineitem.filter(col("l_commitdate").lt(col("l_receiptdate")));
    return orders
        .filter(during("o_orderdate", "1993-07-01", Period.ofMonths(3)))
        .join(late, JoinType.SEMI, on("o_orderkey", "l_orderkey"))
        .groupBy("o_orderpriority")
        .agg(count().as("order_count"))
        .orderBy("o_orderpriority");
  }

  @Transform(materialized = true, description = "Returned item reporting")
  public Frame q10(
      @Input("customer") Frame customer,
      @Input("orders") Frame orders,
      @Input("lineitem") Frame lineitem,
      @Input("nation") Frame nation) {
    return orders
        .filter(during("o_orderdate", "1993-10-01", Period.ofMonths(3)))
        .join(lineitem.filter(col("l_returnflag").eq("R")), on("o_orderkey", "l_orderkey"))
        .join(customer, on("o_custkey", "c_custkey"))
        .join(nation, on("c_nationkey", "n_nationkey"))
        .groupBy("c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment")
        .agg(sum(REVENUE).as("revenue"))
        .select(
            "c_custkey",
            "c_name",
            "revenue",
            "c_acctbal",
            "n_name",
            "c_address",
            "c_phone",
            "c_comment")
        .orderBy(desc("revenue"))
        .limit(20);
  }

  @Transform(materialized = true, description = "Shipping modes and order priority")
  public Frame q12(@Input("orders") Frame orders, @Input("lineitem") Frame lineitem) {
    Expr pressing = col("o_orderpriority").isIn("1-URGENT", "2-HIGH");
    return lineitem
        .filter(col("l_shipmode").isIn("MAIL", "SHIP"))
        .filter(col("l_commitdate").lt(col("l_receiptdate")))
        .filter(col("l_shipdate").lt(col("l_commitdate")))
        .filter(during("l_receiptdate", "1994-01-01", Period.ofYears(1)))
        .join(orders, on("l_orderkey", "o_orderkey"))
        .groupBy("l_shipmode")
        .agg(countIf(pressing).as("high_line_count"), countIf(not(pressing)).as("low_line_count"))
        .orderBy("l_shipmode");
  }

  @Transform(materialized = true, description = "Customer distribution")
  public Frame q13(@Input("customer") Frame customer, @Input("orders") Frame orders) {
    Frame ordinary = orders.filter(not(col("o_comment").like("%special%requests%")));
    return customer
        .join(ordinary, JoinType.LEFT, on("c_custkey", "o_custkey"))
        .groupBy("c_custkey")
        .agg(count("o_orderkey").as("c_count"))
        .groupBy("c_count")
        .agg(count().as("custdist"))
        .orderBy(desc("custdist"), desc("c_count"));
  }

  @Transform(materialized = true, description = "Large volume customer")
  public Frame q18(
      @Input("customer") Frame customer,
      @Input("orders") Frame orders,
      @Input("lineitem") Frame lineitem) {
    Frame large =
        lineitem
            .groupBy("l_orderkey")
            .agg(sum("l_quantity").as("quantity"))
            .filter(col("quantity").gt(300));
    return orders
        .join(large, on("o_orderkey", "l_orderkey"))
        .join(customer, on("o_custkey", "c_custkey"))
        .select("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice", "quantity")
        .orderBy(desc("o_totalprice"), asc("o_orderdate"))
        .limit(100);
  }

  @Transform(materialized = true, description = "Global sales opportunity")
  public Frame q22(@Input("customer") Frame customer, @Input("orders") Frame orders) {
    Frame inCountries =
        customer
            .withColumn("cntrycode", substring(col("c_phone"), 1, 2))
            .filter(col("cntrycode").isIn("13", "31", "23", "29", "30", "18", "17"));
    Frame average = inCountries.filter(col("c_acctbal").gt(0)).agg(avg("c_acctbal").as("average"));
    return inCountries
        .join(average, col("c_acctbal").gt(col("average")))
        .join(orders, JoinType.ANTI, on("c_custkey", "o_custkey"))
        .groupBy("cntrycode")
        .agg(count().as("numcust"), sum("c_acctbal").as("totacctbal"))
        .orderBy("cntrycode");
  }
}
