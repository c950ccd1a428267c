package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each case is a query, then {@code =>}, then its rows with {@code ;} between them. */
class QueriesTest {
  String engine() {
    return "local";
  }

  private Map<String, Frame> tables() {
    return Map.of(
        "orders",
            Engines.frame(
                engine(),
                Schema.parse("id: int, customer: int, amount: int"),
                List.of(
                    List.of(1, 1, 10),
                    List.of(2, 1, 20),
                    List.of(3, 2, 20),
                    Arrays.asList(4, null, 5))),
        "crm.customers",
            Engines.frame(
                engine(),
                Schema.parse("customer: int, name: string"),
                List.of(List.of(1, "Ann"), List.of(2, "Bo"), List.of(3, "Cy"))));
  }

  private Stream<DynamicTest> cases(String text) {
    return text.lines()
        .map(line -> line.split(" =>", -1))
        .map(
            parts ->
                DynamicTest.dynamicTest(
                    parts[0],
                    () ->
                        assertThat(rows(Sql.query(parts[0], tables())))
                            .isEqualTo(parts[1].strip())));
  }

  private static String rows(Frame frame) {
    return Engines.rows(frame).stream()
        .map(row -> SparkText.row(row, frame.schema()).replace('\t', ' '))
        .collect(Collectors.joining("; "));
  }

  @TestFactory
  Stream<DynamicTest> joins() {
    return cases(
        """
        SELECT * FROM orders FULL JOIN crm.customers USING (customer) WHERE id IS NULL OR name IS NULL ORDER BY 1 => NULL 4 5 NULL; 3 NULL NULL Cy
        SELECT customers.name, sum(amount) FROM orders NATURAL JOIN crm.customers GROUP BY ALL ORDER BY ALL => Ann 30; Bo 20
        SELECT name, top FROM crm.customers c LEFT JOIN LATERAL (SELECT id top FROM orders WHERE customer = c.customer ORDER BY amount DESC LIMIT 1) ORDER BY 1 => Ann 2; Bo 3; Cy NULL
        WITH o AS (SELECT * EXCEPT (customer) FROM orders) SELECT a.id, b.id FROM o a, o b WHERE a.amount = b.amount AND a.id < b.id => 2 3
        """);
  }

  @TestFactory
  Stream<DynamicTest> subqueries() {
    return cases(
        """
        SELECT name FROM crm.customers WHERE customer NOT IN (SELECT customer FROM orders) =>
        SELECT name FROM crm.customers WHERE customer NOT IN (SELECT customer FROM orders WHERE id < 4) => Cy
        SELECT customer IN (SELECT customer FROM orders WHERE id > 2) FROM crm.customers ORDER BY customer => NULL; true; NULL
        SELECT id FROM orders WHERE (customer, amount) NOT IN (SELECT 1, 10 UNION SELECT NULL, 20) => 4
        SELECT (SELECT count(*) + 1 FROM orders o WHERE o.customer = c.customer) FROM crm.customers c ORDER BY name => 3; 2; 1
        SELECT (SELECT sum(amount) FROM orders o WHERE o.customer < c.customer) FROM crm.customers c ORDER BY name => NULL; 30; 50
        SELECT name FROM crm.customers c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.id = 3 AND EXISTS (SELECT 1 WHERE o.customer = c.customer)) => Bo
        SELECT customer FROM orders o GROUP BY customer HAVING EXISTS (SELECT 1 FROM crm.customers WHERE customer * 30 = sum(o.amount)) => 1
        SELECT (SELECT id FROM orders o WHERE o.customer = c.customer) FROM crm.customers c WHERE customer > 1 ORDER BY name => 3; NULL
        """);
  }

  @TestFactory
  Stream<DynamicTest> groupsAndWindows() {
    return cases(
        """
        SELECT customer, grouping(customer), sum(DISTINCT amount) FROM orders GROUP BY ROLLUP (customer) ORDER BY 2, 1 => NULL 0 5; 1 0 30; 2 0 20; NULL 1 35
        SELECT count(*) FILTER (WHERE amount > 5), sum(100 DIV (amount - 5)) FILTER (WHERE amount > 5), bool_and(id > 0), mode(amount) FROM orders => 3 32 true 20
        SELECT listagg(DISTINCT amount, '+') WITHIN GROUP (ORDER BY amount DESC), round(corr(id, id), 3), percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FROM orders => 20+10+5 1.0 2.5
        SELECT any_value(name) FROM crm.customers WHERE name NOT LIKE '%' || 'n' || '%' => Bo
        SELECT id FROM orders QUALIFY row_number() OVER (PARTITION BY customer ORDER BY amount DESC) = 1 ORDER BY id => 2; 3; 4
        SELECT sum(sum(amount)) OVER w, nth_value(customer, 2) OVER w FROM orders GROUP BY customer WINDOW w AS (ORDER BY customer) ORDER BY 1 => 5 NULL; 35 1; 55 1
        SELECT amount * 2 AS twice, twice + 1 AS more FROM orders ORDER BY more LIMIT 1 OFFSET 1 => 20 21
        SELECT amount FROM orders EXCEPT ALL VALUES (20L), (5) ORDER BY 1 => 10; 20
        SELECT * FROM (SELECT customer, amount FROM orders) PIVOT (sum(amount) FOR customer IN (1 AS ann, 3)) => 30 NULL
        SELECT * FROM orders UNPIVOT (value FOR field IN (customer, amount)) WHERE id = 4 => 4 amount 5
        SELECT id, part FROM orders LATERAL VIEW OUTER explode(filter(array(customer), x -> x > 1)) p AS part WHERE id > 2 ORDER BY id => 3 2; 4 NULL
        SELECT posexplode(array('a', 'b')) ORDER BY pos => 0 a; 1 b
        SELECT sum(id) FROM range(1, 10, 4) => 15
        """);
  }

  @TestFactory
  Stream<DynamicTest> valuesAndFunctions() {
    return cases(
        """
        SELECT 'it''s', "a\\x", r'a\\x', '\\u00e9' || 1, 1.50, 1e1, -7 DIV 2, typeof(3000000000) => it's ax a\\x \u00e91 1.50 10.0 -3 bigint
        SELECT DATE '2024-01-31' + INTERVAL 1 MONTH, DATE '2024-01-31' - 2 * INTERVAL '1' DAY, TIMESTAMP '2024-01-31 10:00:00' + INTERVAL '1:30' HOUR TO MINUTE => 2024-02-29 2024-01-29 2024-01-31 11:30:00
        SELECT timestampdiff(MONTH, TIMESTAMP '2024-01-31 10:00:00', TIMESTAMP '2024-03-01 09:00:00'), extract(DOY FROM DATE '2024-02-01'), dateadd(YEAR, 1, DATE '2024-02-29') => 0 32 2025-02-28 00:00:00
        SELECT sequence(DATE '2024-01-01', DATE '2024-03-01', INTERVAL 1 MONTH), transform(array(1, 2), (x, i) -> x * 10 + i), exists(array(1), x -> x > 1) => [2024-01-01,2024-02-01,2024-03-01] [10,21] false
        SELECT dayname(DATE '2024-01-31'), monthname('2024-09-01'), dayname(NULL) => Wed Sep NULL
        SELECT from_json('{"a":[1]}', 'a ARRAY<INT>').a[0], to_json(named_struct('b', 2)), get_json_object('{"c":"d"}', '$.c') => 1 {"b":2} d
        SELECT typeof(1 + 1.5), typeof(CAST(1 AS INT) + 1.5), current_date FROM VALUES (7) t(current_date) => decimal(3,1) decimal(12,1) 7
        SELECT from_utc_timestamp(TIMESTAMP '2024-01-01', zone) FROM VALUES ('Asia/Tokyo') t(zone) => 2024-01-01 09:00:00
        SELECT '5%' LIKE '5!%' ESCAPE '!', '50' LIKE '5!%' ESCAPE '!', 'Ab' ILIKE ANY ('x%', 'a%'), trim(LEADING '0]' FROM '0]70'), regexp_extract_all('1 22', '([0-9]+)') => true false true 70 ["1","22"]
        """);
  }

  @Test
  void aScalarSubqueryWithSeveralRowsFails() {
    Frame frame =
        Sql.query(
            "SELECT (SELECT id FROM orders o WHERE o.customer = c.customer) FROM crm.customers c",
            tables());
    assertThatThrownBy(frame::collectAsList)
        .isInstanceOf(DataException.class)
        .hasMessageContaining("gave more than one row");
  }

  @Test
  void aParameterIsAValueAndNeverText() {
    String query =
        "SELECT name FROM crm.customers WHERE name = :name OR customer = :id ORDER BY 1 LIMIT :most";
    assertThat(
            rows(
                Sql.query(query, tables(), Map.of("name", "' OR true --", "id", "2", "most", "5"))))
        .isEqualTo("Bo");
  }

  @Test
  void aParameterStandsWhereAConstantMust() {
    String query =
        """
     SELECT round(7 / 3, :n), ntile(CAST(:n AS INT)) OVER (ORDER BY id), lag(id, :n) OVER (ORDER BY id),
       split_part('a-b', '-', :n), percentile(amount, :share) OVER (), sort_array(array(2, 1), :up),
       DATE '2024-01-03' - :n * INTERVAL 1 DAY
     FROM orders ORDER BY id DESC LIMIT 1""";
    assertThat(rows(Sql.query(query, tables(), Map.of("n", "2", "share", "0.5", "up", "true"))))
        .isEqualTo("2.33 2 2 b 15.0 [1,2] 2024-01-01");
  }

  @Test
  void anExpressionGoesWhereAFrameTakesOne() {
    Frame result =
        tables()
            .get("orders")
            .filter(Sql.expression("amount BETWEEN 10 AND 20 AND `customer` IS NOT NULL"))
            .groupBy("customer")
            .agg(Sql.expression("sum(amount - 1) FILTER (WHERE id > 1) AS total"))
            .withColumn("place", Sql.expression("rank() OVER (ORDER BY total DESC, customer DESC)"))
            .orderBy("customer");
    assertThat(rows(result)).isEqualTo("1 19 2; 2 19 1");
  }

  @Test
  void longChainsWithinTheLimitsRun() {
    String either =
        IntStream.range(4, 2000).mapToObj(id -> "id = " + id).collect(Collectors.joining(" OR "));
    assertThat(
            rows(
                Sql.query(
                    "SELECT id" + " + 1".repeat(195) + " FROM orders WHERE " + either, tables())))
        .isEqualTo("199");
  }
}
