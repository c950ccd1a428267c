package dev.millrace.examples.tpch.queries;

import static dev.millrace.api.frame.Functions.asc;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.min;
import static dev.millrace.api.frame.Functions.not;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.examples.tpch.queries.Phrases.REVENUE;
import static dev.millrace.examples.tpch.queries.Phrases.during;
import static dev.millrace.examples.tpch.queries.Phrases.exactly;
import static dev.millrace.examples.tpch.queries.Phrases.nationsOf;
import static dev.millrace.examples.tpch.queries.Phrases.on;
import static dev.millrace.examples.tpch.queries.Phrases.suppliersIn;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Window;
import java.time.Period;

/** Suppliers and their stock. */
@Pipeline(name = "tpch")
public final class SupplierQueries {
  @Transform(materialized = true, description = "Minimum cost supplier")
  public Frame q02(
      @Input("part") Frame part,
      @Input("supplier") Frame supplier,
      @Input("partsupp") Frame partsupp,
      @Input("nation") Frame nation,
      @Input("region") Frame region) {
    return part.filter(col("p_size").eq(15).and(col("p_type").like("%BRASS")))
        .join(partsupp, on("p_partkey", "ps_partkey"))
        .join(supplier, on("ps_suppkey", "s_suppkey"))
        .join(nationsOf("EUROPE", nation, region), on("s_nationkey", "n_nationkey"))
        .filter(col("ps_supplycost").eq(min("ps_supplycost").over(Window.partitionBy("p_partkey"))))
        .select(
            "s_acctbal",
            "s_name",
            "n_name",
            "p_partkey",
            "p_mfgr",
            "s_address",
            "s_phone",
            "s_comment")
        .orderBy(desc("s_acctbal"), asc("n_name"), asc("s_name"), asc("p_partkey"))
        .limit(100);
  }

  @Transform(materialized = true, description = "Important stock identification")
  public Frame q11(
      @Input("partsupp") Frame partsupp,
      @Input("supplier") Frame supplier,
      @Input("nation") Frame nation) {
    return partsupp
        .join(suppliersIn("GERMANY", supplier, nation), on("ps_suppkey", "s_suppkey"))
        .groupBy("ps_partkey")
        .agg(sum(col("ps_supplycost").multiply(col("ps_availqty"))).as("value"))
        .filter(col("value").gt(sum("value").over().multiply(exactly("0.0001"))))
        .orderBy(desc("value"));
  }

  @Transform(materialized = true, description = "Top supplier")
  public Frame q15(@Input("lineitem") Frame lineitem, @Input("supplier") Frame supplier) {
    return lineitem
        .filter(during("l_shipdate", "1996-01-01", Period.ofMonths(3)))
        .groupBy("l_suppkey")
        .agg(sum(REVENUE).as("total_revenue"))
        .filter(col("total_revenue").eq(max("total_revenue").over()))
        .join(supplier, on("l_suppkey", "s_suppkey"))
        .select("s_suppkey", "s_name", "s_address", "s_phone", "total_revenue")
        .orderBy("s_suppkey");
  }

  @Transform(materialized = true, description = "Parts/supplier relationship")
  public Frame q16(
      @Input("partsupp") Frame partsupp,
      @Input("part") Frame part,
      @Input("supplier") Frame supplier) {
    Frame complainedAbout = supplier.filter(col("s_comment").like("%Customer%Complaints%"));
    return part.filter(col("p_brand").ne("Brand#45"))
        .filter(not(col("p_type").like("MEDIUM POLISHED%")))
        .filter(col("p_size").isIn(49, 14, 23, 45, 19, 3, 36, 9))
        .join(partsupp, on("p_partkey", "ps_partkey"))
        .join(complainedAbout, JoinType.ANTI, on("ps_suppkey", "s_suppkey"))
        .groupBy("p_brand", "p_type", "p_size")
        .agg(countDistinct("ps_suppkey").as("supplier_cnt"))
        .orderBy(desc("supplier_cnt"), asc("p_brand"), asc("p_type"), asc("p_size"));
  }

  @Transform(materialized = true, description = "Potential part promotion")
  public Frame q20(
      @Input("supplier") Frame supplier,
      @Input("nation") Frame nation,
      @Input("partsupp") Frame partsupp,
      @Input("part") Frame part,
      @Input("lineitem") Frame lineitem) {
    Frame forest = part.filter(col("p_name").like("forest%"));
    Frame shipped =
        lineitem
            .filter(during("l_shipdate", "1994-01-01", Period.ofYears(1)))
            .join(forest, JoinType.SEMI, on("l_partkey", "p_partkey"))
            .groupBy("l_partkey", "l_suppkey")
            .agg(sum("l_quantity").as("shipped"));
    Frame excess =
        partsupp
            .join(shipped, on("ps_partkey", "l_partkey").and(on("ps_suppkey", "l_suppkey")))
            .filter(col("ps_availqty").gt(col("shipped").multiply(exactly("0.5"))));
    return suppliersIn("CANADA", supplier, nation)
        .join(excess, JoinType.SEMI, on("s_suppkey", "ps_suppkey"))
        .select("s_name", "s_address")
        .orderBy("s_name");
  }

  @Transform(materialized = true, description = "Suppliers who kept orders waiting")
  public Frame q21(
      @Input("supplier") Frame supplier,
      @Input("lineitem") Frame lineitem,
      @Input("orders") Frame orders,
      @Input("nation") Frame nation) {
    Frame late = lineitem.filter(col("l_receiptdate").gt(col("l_commitdate")));
    Expr fromAnotherSupplier =
        on("mine.l_orderkey", "other.l_orderkey")
            .and(col("mine.l_suppkey").ne(col("other.l_suppkey")));
    return late.as("mine")
        .join(suppliersIn("SAUDI ARABIA", supplier, nation), on("l_suppkey", "s_suppkey"))
        .join(orders.filter(col("o_orderstatus").eq("F")), on("l_orderkey", "o_orderkey"))
        .join(lineitem.as("other"), JoinType.SEMI, fromAnotherSupplier)
        .join(late.as("other"), JoinType.ANTI, fromAnotherSupplier)
        .groupBy("s_name")
        .agg(count().as("numwait"))
        .orderBy(desc("numwait"), asc("s_name"))
        .limit(100);
  }
}
