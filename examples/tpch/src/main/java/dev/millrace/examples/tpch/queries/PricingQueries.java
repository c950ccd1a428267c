package dev.millrace.examples.tpch.queries;

import static dev.millrace.api.frame.Functions.asc;
import static dev.millrace.api.frame.Functions.avg;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.when;
import static dev.millrace.api.frame.Functions.year;
import static dev.millrace.examples.tpch.queries.Phrases.REVENUE;
import static dev.millrace.examples.tpch.queries.Phrases.during;
import static dev.millrace.examples.tpch.queries.Phrases.exactly;
import static dev.millrace.examples.tpch.queries.Phrases.on;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Window;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;

/** Prices, discounts and the revenue of parts. */
@Pipeline(name = "tpch")
public final class PricingQueries {
  @Transform(materialized = true, description = "Pricing summary report")
  public Frame q01(@Input("lineitem") Frame lineitem) {
    return lineitem
        .filter(col("l_shipdate").le(LocalDate.of(1998, 12, 1).minusDays(90)))
        .groupBy("l_returnflag", "l_linestatus")
        .agg(
            sum("l_quantity").as("sum_qty"),
            sum("l_extendedprice").as("sum_base_price"),
            sum(REVENUE).as("sum_disc_price"),
            sum(REVENUE.multiply(lit(1).plus(col("l_tax")))).as("sum_charge"),
            avg("l_quantity").as("avg_qty"),
            avg("l_extendedprice").as("avg_price"),
            avg("l_discount").as("avg_disc"),
            count().as("count_order"))
        .orderBy("l_returnflag", "l_linestatus");
  }

  @Transform(materialized = true, description = "Forecasting revenue change")
  public Frame q06(@Input("lineitem") Frame lineitem) {
    return lineitem
        .filter(during("l_shipdate", "1994-01-01", Period.ofYears(1)))
        .filter(col("l_discount").between(exactly("0.05"), exactly("0.07")))
        .filter(col("l_quantity").lt(24))
        .agg(sum(col("l_extendedprice").multiply(col("l_discount"))).as("revenue"));
  }

  @Transform(materialized = true, description = "Product type profit measure")
  public Frame q09(
      @Input("part") Frame part,
      @Input("supplier") Frame supplier,
      @Input("lineitem") Frame lineitem,
      @Input("partsupp") Frame partsupp,
      @Input("orders") Frame orders,
      @Input("nation") Frame nation) {
    return lineitem
        .join(part.filter(col("p_name").like("%green%")), on("l_partkey", "p_partkey"))
        .join(partsupp, on("l_partkey", "ps_partkey").and(on("l_suppkey", "ps_suppkey")))
        .join(supplier, on("l_suppkey", "s_suppkey"))
        .join(nation, on("s_nationkey", "n_nationkey"))
        .join(orders, on("l_orderkey", "o_orderkey"))
        .groupBy(col("n_name").as("nation"), year(col("o_orderdate")).as("o_year"))
        .agg(sum(REVENUE.minus(col("ps_supplycost").multiply(col("l_quantity")))).as("sum_profit"))
        .orderBy(asc("nation"), desc("o_year"));
  }

  @Transform(materialized = true, description = "Promotion effect")
  public Frame q14(@Input("lineitem") Frame lineitem, @Input("part") Frame part) {
    Expr promoted = sum(when(col("p_type").like("PROMO%"), REVENUE).otherwise(0));
    return lineitem
        .filter(during("l_shipdate", "1995-09-01", Period.ofMonths(1)))
        .join(part, on("l_partkey", "p_partkey"))
        .agg(promoted.multiply(100).divide(sum(REVENUE)).as("promo_revenue"));
  }

  @Transform(materialized = true, description = "Small-quantity-order revenue")
  public Frame q17(@Input("lineitem") Frame lineitem, @Input("part") Frame part) {
    Expr usual = avg("l_quantity").over(Window.partitionBy("l_partkey"));
    return lineitem
        .join(
            part.filter(col("p_brand").eq("Brand#23").and(col("p_container").eq("MED BOX"))),
            on("l_partkey", "p_partkey"))
        .filter(col("l_quantity").lt(usual.multiply(exactly("0.2"))))
        .agg(sum("l_extendedprice").divide(exactly("7.0")).as("avg_yearly"));
  }

  @Transform(materialized = true, description = "Discounted revenue")
  public Frame q19(@Input("lineitem") Frame lineitem, @Input("part") Frame part) {
    return lineitem
        .filter(col("l_shipmode").isIn("AIR", "AIR REG"))
        .filter(col("l_shipinstruct").eq("DELIVER IN PERSON"))
        .join(part, on("l_partkey", "p_partkey"))
        .filter(
            offer("Brand#12", 1, 5, List.of("SM CASE", "SM BOX", "SM PACK", "SM PKG"))
                .or(offer("Brand#23", 10, 10, List.of("MED BAG", "MED BOX", "MED PKG", "MED PACK")))
                .or(offer("Brand#34", 20, 15, List.of("LG CASE", "LG BOX", "LG PACK", "LG PKG"))))
        .agg(sum(REVENUE).as("revenue"));
  }

  private static Expr offer(
      String brand, int leastQuantity, int largestSize, List<String> containers) {
    return col("p_brand")
        .eq(brand)
        .and(col("p_container").isIn(containers))
        .and(col("l_quantity").between(leastQuantity, leastQuantity + 10))
        .and(col("p_size").between(1, largestSize));
  }
}
