package com.example;

import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.sum;

import dev.millrace.api.Check;
import dev.millrace.api.Checks;
import dev.millrace.api.Incremental;
import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Param;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;
import java.util.List;

@Pipeline(name = "sales")
public final class Sales {

  @Transform(description = "Paid orders; each run reads only the new files")
  @Incremental
  @Output("sales/paid")
  public Frame paid(
      @Input("raw_orders") Frame orders,
      @Param(value = "min_quantity", defaultValue = "1") int minQuantity) {
    return orders.filter(col("status").eq("paid").and(col("quantity").ge(minQuantity)));
  }

  @Checks("paid")
  public List<Check> paidChecks() {
    return List.of(Check.primaryKey("order_id"), Check.notNull("product_id"));
  }

  @Transform(description = "Revenue of each product")
  @Output(value = "sales/by_product", partitionBy = "category")
  public Frame byProduct(@Input("sales/paid") Frame orders, @Input("raw_products") Frame products) {
    return orders
        .join(products, "product_id")
        .groupBy("name", "category")
        .agg(count().as("orders"), sum(col("price").multiply(col("quantity"))).as("revenue"));
  }
}
