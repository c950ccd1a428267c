package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SqlKitTest {
  @RegisterExtension final PipelineKit shop = PipelineKit.ofSql("../../examples/shop-sql");

  @Test
  void givenRowsStandInForAView() {
    shop.param("top", 1)
        .given(
            "paid",
            "category | product | quantity | amount \n tea | Sencha | 1 | 6 \n tea | Assam | 2 | 9");
    shop.run("products.best_sellers");
    shop.assertThat("products/best_sellers").onColumns("product").hasRows("product \n Assam");
  }

  @Test
  void aStreamingTableReadsAddedRowsAndKeepsItsConstraints() {
    shop.given("raw_orders", "order_id | quantity | status \n 1 | 2 | PAID").run("sales.orders");
    shop.append("raw_orders", "order_id | quantity | status \n 2 | 0 | paid \n 3 | 1 | paid")
        .run("sales.orders");
    assertThat(shop.commits("sales/orders")).containsExactly(1L, 1L);
    shop.assertThat("rejects/orders").onColumns("order_id").hasRows("order_id \n 2");
    shop.append("raw_orders", "order_id | quantity | status \n 1 | 5 | paid");
    assertThat(shop.runToFailure("sales.orders").message()).contains("primary_key(order_id)");
  }

  @Test
  void columnsAndForeignKeysAreChecks(@TempDir Path folder) throws IOException {
    PipelineKit kit =
        kit(
            folder,
            """
        CREATE TEMPORARY VIEW cities (name) AS VALUES ('Oslo');
        CREATE MATERIALIZED VIEW known (
          id BIGINT NOT NULL, city STRING CONSTRAINT listed REFERENCES cities (name), CONSTRAINT few CHECK (count(*) < 3)
        ) TBLPROPERTIES ('millrace.check.listed' = 'drop') AS SELECT CAST(id AS BIGINT), city FROM visits
        """);
    kit.given("visits", "id | city \n 1 | Oslo \n 2 | Rome").run();
    kit.assertThat("known").hasRows("id | city \n 1 | Oslo");
    kit.append("visits", "id | city \n 3 | Oslo \n 4 | Oslo");
    assertThat(kit.runToFailure().message()).contains("few");
  }

  @Test
  void anAggregateOverAStreamIsRefused(@TempDir Path folder) throws IOException {
    PipelineKit kit =
        kit(folder, "CREATE STREAMING TABLE totals AS SELECT sum(id) AS total FROM STREAM visits")
            .given("visits", "id \n 1");
    assertThatThrownBy(kit::run).hasMessageContaining("perBatch");
  }

  @Test
  void aQueryOfTheClockIsNeverCurrent(@TempDir Path folder) throws IOException {
    PipelineKit kit =
        kit(folder, "SELECT id, current_timestamp() AS seen FROM visits")
            .given("visits", "id \n 1");
    kit.run();
    kit.run();
    assertThat(kit.commits("views")).hasSize(2);
  }

  private static PipelineKit kit(Path folder, String text) throws IOException {
    return PipelineKit.ofSql(Files.writeString(folder.resolve("views.sql"), text).toString());
  }
}
