package dev.millrace.examples.tpch.queries;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.when;
import static dev.millrace.api.frame.Functions.year;
import static dev.millrace.examples.tpch.queries.Phrases.REVENUE;
import static dev.millrace.examples.tpch.queries.Phrases.during;
import static dev.millrace.examples.tpch.queries.Phrases.nationsOf;
import static dev.millrace.examples.tpch.queries.Phrases.on;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import java.time.Period;

/** Trade within and between nations. */
@Pipeline(name = "tpch")
public final class MarketQueries {
  @Transform(materialized = true, description = "Local supplier volume")
  public Frame q05(
      @Input("customer") Frame customer,
      @Input("orders") Frame orders,
      @Input("lineitem") Frame lineitem,
      @Input("supplier") Frame supplier,
      @Input("nation") Frame nation,
      @Input("region") Frame region) {
    return customer
        .join(nationsOf("ASIA", nation, region), on("c_nationkey", "n_nationkey"))
        .join(orders, on("c_custkey", "o_custkey"))
        .filter(during("o_orderdate", "1994-01-01", Period.ofYears(1)))
        .join(lineitem, on("o_orderkey", "l_orderkey"))
        .join(supplier, on("l_suppkey", "s_suppkey").and(on("c_nationkey", "s_nationkey")))
        .groupBy("n_name")
        .agg(sum(REVENUE).as("revenue"))
        .orderBy(desc("revenue"));
  }

  @Transform(materialized = true, description = "Volume shipping")
  public Frame q07(
      @Input("supplier") Frame supplier,
      @Input("lineitem") Frame lineitem,
      @Input("orders") Frame orders,
      @Input("customer") Frame customer,
      @Input("nation") Frame nation) {
    Frame pair = nation.filter(col("n_name").isIn("FRANCE", "GERMANY"));
    Frame sellers = supplier.join(pair.as("seller"), on("s_nationkey", "n_nationkey"));
    Frame buyers = customer.join(pair.as("buyer"), on("c_nationkey", "n_nationkey"));
    return lineitem
        .filter(during("l_shipdate", "1995-01-01", Period.ofYears(2)))
        .join(sellers, on("l_suppkey", "s_suppkey"))
        .join(orders, on("l_orderkey", "o_orderkey"))
        .join(buyers, on("o_custkey", "c_custkey"))
        .filter(col("seller.n_name").ne(col("buyer.n_name")))
        .groupBy(
            col("seller.n_name").as("supp_nation"),
            col("buyer.n_name").as("cust_nation"),
            year(col("l_shipdate")).as("l_year"))
        .agg(sum(REVENUE).as("revenue"))
        .orderBy("supp_nation", "cust_nation", "l_year");
  }

  @Transform(materialized = true, description = "National market share")
  public Frame q08(
      @Input("part") Frame part,
      @Input("supplier") Frame supplier,
      @Input("lineitem") Frame lineitem,
      @Input("orders") Frame orders,
      @Input("customer") Frame customer,
      @Input("nation") Frame nation,
      @Input("region") Frame region) {
    Expr brazilian = sum(when(col("seller.n_name").eq("BRAZIL"), REVENUE).otherwise(0));
    return lineitem
        .join(part.filter(col("p_type").eq("ECONOMY ANODIZED STEEL")), on("l_partkey", "p_partkey"))
        .join(orders, on("l_orderkey", "o_orderkey"))
        .filter(during("o_orderdate", "1995-01-01", Period.ofYears(2)))
        .join(customer, on("o_custkey", "c_custkey"))
        .join(nationsOf("AMERICA", nation, region), on("c_nationkey", "n_nationkey"))
        .join(supplier, on("l_suppkey", "s_suppkey"))
        .join(nation.as("seller"), on("s_nationkey", "seller.n_nationkey"))
        .groupBy(year(col("o_orderdate")).as("o_year"))
        .agg(brazilian.divide(sum(REVENUE)).as("mkt_share"))
        .orderBy("o_year");
  }
}
