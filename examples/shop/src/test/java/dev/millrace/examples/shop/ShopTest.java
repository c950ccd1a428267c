package dev.millrace.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.event.RunResult;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.testkit.PipelineKit;
import dev.millrace.testkit.Rows;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
  @RegisterExtension final PipelineKit shop = PipelineKit.of(Shop.class);

  private void givenTheExports() {
    shop.given("raw_orders", Rows.file("data/orders/2024-01.csv"));
    shop.given("raw_customers", Rows.file("data/customers/2024-01-01.csv"));
    shop.given(
        "raw_products",
        Rows.source(
            SourceSpec.of("data/products.csv").with("schema", Map.of("price", "decimal(8,2)"))));
  }

  @Test
  void onlyPaidOrdersCount() {
    shop.given(
        "sales/orders",
        """
        order_id | product_id | quantity | status
        1        | 101        | 3        | paid
        2        | 101        | 1        | refunded
        """);
    shop.given(
        "raw_products",
        """
        product_id | price: decimal(8,2)
        101        | 6.40
        """);

    shop.run("paid");

    shop.assertThat("paid")
        .onColumns("order_id", "amount")
        .hasRows(
            """
            order_id | amount
            1        | 19.20
            """);
  }

  @Test
  void bestSellersAreRankedWithinEachCategory() {
    shop.param("top", 1)
        .given(
            "paid",
            """
            category | product | quantity | amount: decimal(12,2)
            tea      | Sencha  | 1        | 6.40
            tea      | Assam   | 2        | 9.80
            ware     | Teapot  | 1        | 24.00
            """);

    shop.run("bestSellers");

    shop.assertThat("products/best_sellers")
        .hasRows(
            """
            category | product | sold | revenue | place
            tea      | Assam   | 2    | 9.80    | 1
            ware     | Teapot  | 1    | 24.00   | 1
            """);
  }

  @Test
  void anOrderForNothingIsQuarantined() {
    shop.given("raw_orders", "order_id | quantity | status \n 1 | 2 | PAID \n 2 | 0 | paid");

    shop.run("orders");

    shop.assertThat("sales/orders").hasRows("order_id | quantity | status \n 1 | 2 | paid");
    shop.assertThat("rejects/orders").onColumns("order_id").hasRows("order_id \n 2");
  }

  @Test
  void anOrderThatComesTwiceCallsForHelp() {
    shop.given("raw_orders", "order_id | quantity | status \n 1 | 2 | paid").run("orders");
    shop.append("raw_orders", "order_id | quantity | status \n 1 | 5 | paid");

    assertThat(shop.runToFailure("orders").message()).contains("primary_key(order_id)");
    assertThat(shop.log("orders")).containsExactly("Call whoever is on duty: orders failed");
    shop.assertThat("sales/orders").hasRowCount(1);
  }

  @Test
  void aLateChangeDoesNotUndoANewerOne() {
    shop.given("raw_customers", "customer_id | country | updated \n 5 | NL | 2024-02-17")
        .run("customers");
    shop.append("raw_customers", "customer_id | country | updated \n 5 | PL | 2023-10-01")
        .run("customers");

    shop.assertThat("customers/current").onColumns("country").hasRows("country \n NL");
  }

  @Test
  void monthlyRunsGiveWhatARebuildGives() {
    givenTheExports();
    shop.run();

    shop.append("raw_orders", Rows.file("data/orders/2024-02.csv"));
    shop.append("raw_customers", Rows.file("data/customers/2024-03-01.csv"));
    RunResult february = shop.run();

    assertThat(february.transform("orders").incremental()).isTrue();
    shop.assertThat("sales/monthly").onColumns("month").hasRows("month \n 1 \n 2");
    shop.assertIncrementalEqualsRebuild();
  }
}
