package com.example;

import dev.millrace.testkit.PipelineKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs on the local engine; {@code mvn test -Dmillrace.engine=spark} runs it on Spark. */
class SalesTest {
  @RegisterExtension final PipelineKit kit = PipelineKit.of(Sales.class);

  @Test
  void revenueCountsEachPaidOrderOnce() {
    kit.given(
        "raw_products",
        """
        product_id | name      | category | price
        10         | Green tea | tea      | 4.5
        """);
    kit.given(
        "raw_orders",
        """
        order_id | product_id | quantity | status
        1        | 10         | 2        | paid
        2        | 10         | 5        | cancelled
        """);
    kit.run();

    kit.append(
        "raw_orders",
        """
        order_id | product_id | quantity | status
        3        | 10         | 1        | paid
        """);
    kit.run();

    kit.assertThat("sales/by_product")
        .hasRows(
            """
            name      | category | orders | revenue
            Green tea | tea      | 2      | 13.5
            """);
    kit.assertIncrementalEqualsRebuild();
  }
}
