package dev.millrace.examples.shop;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.lower;
import static dev.millrace.api.frame.Functions.max;
import static dev.millrace.api.frame.Functions.month;
import static dev.millrace.api.frame.Functions.rank;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.year;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.OnFailure;
import dev.millrace.api.OnSuccess;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import java.util.List;

/** Turns a tea shop's exports into the tables behind its sales reports. */
@Pipeline(name = "shop")
public final class Shop {

  @Transform(description = "Every order; each run reads only the new files", tags = "staging")
  @Incremental
  @Output("sales/orders")
  public Frame orders(@Input("raw_orders") Frame added) {
    return added.withColumn("status", lower(col("status")));
  }

  @Checks("orders")
  public List<Check> orderChecks() {
    return List.of(
        Check.primaryKey("order_id"),
        Check.that("positive_quantity", col("quantity").gt(0)).orQuarantine("rejects/orders"));
  }

  @Transform(description = "The latest details of each customer", tags = "staging")
  @Incremental
  @Output(
      value = "customers/current",
      mode = WriteMode.MERGE,
      keys = "customer_id",
      orderBy = "updated")
  public Frame customers(@Input("raw_customers") Frame changed) {
    return changed;
  }

  @Transform(description = "Paid orders with their amounts; not stored")
  public Frame paid(@Input("sales/orders") Frame orders, @Input("raw_products") Frame products) {
    return orders
        .filter(col("status").eq("paid"))
        .join(products, "product_id")
        .withColumn("amount", col("price").multiply(col("quantity")).cast(Type.decimal(12, 2)));
  }

  public record Totals(
      @Output("sales/daily") Frame daily, @Output("sales/monthly") Frame monthly) {}

  @Transform(description = "Revenue by day and by month", tags = "report")
  public Totals totals(@Input(transform = "paid") Frame paid) {
    return new Totals(
        paid.groupBy("ordered").agg(count().as("orders"), sum("amount").as("revenue")),
        paid.groupBy(year(col("ordered")).as("year"), month(col("ordered")).as("month"))
            .agg(countDistinct("customer_id").as("buyers"), sum("amount").as("revenue")));
  }

  @Transform(description = "What each customer has spent", tags = "report")
  @Output(value = "sales/by_customer", partitionBy = "country")
  public Frame byCustomer(
      @Input(transform = "paid") Frame paid, @Input("customers/current") Frame customers) {
    return paid.join(customers, JoinType.LEFT, "customer_id")
        .groupBy("customer_id", "name", "country")
        .agg(count().as("orders"), sum("amount").as("total"), max("ordered").as("last_order"));
  }

  @Transform(description = "The products that earn most in each category", tags = "report")
  @Output("products/best_sellers")
  public Frame bestSellers(
      @Input(transform = "paid") Frame paid, @Param(value = "top", defaultValue = "3") int top) {
    return paid.groupBy("category", "product")
        .agg(sum("quantity").as("sold"), sum("amount").as("revenue"))
        .withColumn(
            "place", rank().over(Window.partitionBy("category").orderBy(col("revenue").desc())))
        .filter(col("place").le(top));
  }

  @Transform(description = "How the orders of each product ended", tags = "report")
  @Output("products/outcomes")
  public Frame outcomes(@Input("sales/orders") Frame orders) {
    return orders
        .groupBy("product_id")
        .pivot("status", List.of("paid", "cancelled", "refunded"))
        .agg(count())
        .fillNulls(0);
  }

  @Transform(description = "Customers who have not bought a kettle, for the next newsletter")
  @Output("customers/without_kettle")
  public Frame withoutKettle(
      @Input("customers/current") Frame customers, @Input(transform = "paid") Frame paid) {
    return customers
        .join(paid.filter(col("product").contains("kettle")), JoinType.ANTI, "customer_id")
        .select("customer_id", "name", "country");
  }

  @OnSuccess("totals")
  public void announce(TransformContext context) {
    context.log("The sales totals are up to date");
  }

  @OnFailure
  public void alert(TransformContext context) {
    context.log("Call whoever is on duty: " + context.name() + " failed");
  }
}
