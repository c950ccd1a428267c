package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.CompileException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class MistakesTest {
  private static final Map<String, Frame> TABLES =
      Map.of(
          "orders",
          Engines.frame("local", Schema.parse("id: int, amount: int, placed: date"), List.of()));

  private static String mistakes(String query) {
    return org.assertj.core.api.Assertions.catchThrowableOfType(
            CompileException.class, () -> Sql.query(query, TABLES))
        .getMessage();
  }

  @Test
  void allAreReportedWithTheirPlacesAndTheClosestName() {
    assertThat(
            mistakes(
                "SELECT amout + 1,\n  uper(id),\n  placed * 2\nFROM orders WHERE orders.idd > 0"))
        .isEqualTo(
            """
        query:1:8: no column 'amout' in 'orders' (closest: 'amount')
        query:2:3: the function 'uper' is not supported (closest: 'upper')
        query:3:3: cannot compute (placed * 2): placed is date, where a number is needed
        query:4:19: no column 'orders.idd' in 'orders' (closest: 'orders.id')""");
  }

  @TestFactory
  Stream<DynamicTest> eachIsNamed() {
    return """
        SELECT id FROM order_s => 1:16: no table 'order_s' (closest: 'orders')
        SELECT id FROM orders WHERE id > => 1:32: syntax error: the text ends too early
        SELECT 'a FROM orders => this ' is never closed
        SELECT 1 /* note => 1:10: this comment is never closed
        SELECT 1; SELECT 2 => 1:11: give one query, not several
        DROP TABLE orders => only a query can stand here, and not DROP
        SELECT id, sum(amount) FROM orders => 1:8: the column 'id' is neither grouped nor aggregated
        SELECT id FROM orders a, orders b => the column 'id' is ambiguous. Write a.id or b.id
        SELECT id FROM orders WHERE sum(id) > 1 => an aggregate cannot be used in WHERE. Use HAVING
        SELECT id FROM orders WHERE rank() OVER (ORDER BY id) = 1 => Use QUALIFY
        SELECT DISTINCT id FROM orders ORDER BY amount => ORDER BY can use only what is selected
        SELECT id FROM orders UNION SELECT 1, 2 => this side of UNION has 2 columns, and the first has 1
        SELECT :since => the parameter 'since' has no value
        SELECT * FROM IDENTIFIER(:name) => IDENTIFIER(...) is not supported
        SELECT * FROM orders TABLESAMPLE (5 PERCENT) => TABLESAMPLE is not supported
        WITH RECURSIVE orders AS (SELECT 1 UNION ALL SELECT 1 FROM orders) TABLE orders => a recursive WITH query is not supported
        SELECT placed - placed FROM orders => Use datediff
        SELECT id, FROM orders => a comma is too many
        SELECT DATE '2024-02-30' => there is no date 2024-02-30
        SELECT rand() => gives other values in each run
        SELECT first(id) FROM orders => depends on the order of rows
        SELECT split('a', 'b', 1) => split with 3 arguments is not supported
        SELECT lag(id) IGNORE NULLS OVER (ORDER BY id) FROM orders => lag with IGNORE NULLS is not supported
        SELECT upper(DISTINCT 'a') => upper with DISTINCT is not supported
        SELECT * FROM {{ ref('orders') }} => there are no templates
        SELECT id, FROM shop.orders => leave out the comma before FROM
        SELECT id, FROM orders o JOIN orders p => leave out the comma before FROM
        SELECT TOP 5 id FROM orders => write LIMIT
        SELECT id FROM orders FETCH FIRST 5 ROWS ONLY => write LIMIT
        SELECT DISTINCT ON (id) * FROM shop.orders => write QUALIFY row_number()
        SELECT id FROM orders WHERE id > ALL (SELECT 1) => use IN, EXISTS, max or min
        SELECT placed + INTERVAL :n DAYS FROM orders => write :name * INTERVAL 1 DAY
        SELECT ', FROM x' y z FROM orders => syntax error at 'z', after 'y'
        CREATE OR REFRESH STREAMING TABLE t AS SELECT 1 => leave out OR REPLACE and OR REFRESH
        CREATE OR REPLACE MATERIALIZED VIEW t AS SELECT 1 => leave out OR REPLACE and OR REFRESH
        CREATE STREAMING TABLE t (CONSTRAINT c EXPECT (id > 0)) AS SELECT 1 => write CHECK (...)
        CREATE STREAMING TABLE t TBLPROPERTIES (millrace.mode = merge) AS SELECT 1 => put the property's value in quotes
        SELECT round(amount, id) FROM orders => argument 2 of round must be a constant integer
        SELECT round(amount, '1.5') FROM orders => argument 2 of round must be a constant integer
        SELECT transform(array(1), x -> round(1.5, x)) => argument 2 of round must be a constant integer
        SELECT uper(id), nothing FROM orders => (columns: id, amount, placed)
        """
        .lines()
        .map(line -> line.split(" => ", -1))
        .map(
            parts ->
                DynamicTest.dynamicTest(
                    parts[0], () -> assertThat(mistakes(parts[0])).contains(parts[1])));
  }

  @Test
  @org.junit.jupiter.api.Timeout(20)
  void textPastALimitIsRefused() {
    assertThat(mistakes("SELECT 1" + " ".repeat(1_000_000))).contains("the limit is 1000000");
    assertThat(mistakes("SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000)))
        .contains("nested more than 64 deep");
    assertThat(mistakes("SELECT " + "NOT ".repeat(50_000) + "true")).contains("nested too deeply");
    assertThat(mistakes("SELECT " + "- ".repeat(50_000) + "1")).contains("nested too deeply");
    assertThat(
            mistakes(
                "SELECT " + "CASE WHEN ".repeat(5_000) + "true" + " THEN true END".repeat(5_000)))
        .contains("nested");
    assertThat(mistakes("SELECT 1" + " + 1".repeat(50_000)))
        .contains("more than 200 operations deep");
    assertThat(
            mistakes("SELECT " + "nullif(".repeat(60) + "id" + ", 0)".repeat(60) + " FROM orders"))
        .contains("too large");
    assertThat(mistakes("SELECT 1 FROM orders" + ", (SELECT 1)".repeat(2_000)))
        .contains("steps that follow each other");
    assertThat(mistakes("SELECT 1 FROM orders GROUP BY CUBE (id" + ", id".repeat(40) + ")"))
        .contains("more than 4096 grouping sets");
  }
}
