package dev.millrace.api.frame;

import static dev.millrace.api.frame.Frames.assertRejected;
import static dev.millrace.api.frame.Frames.input;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.countDistinct;
import static dev.millrace.api.frame.Functions.desc;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.round;
import static dev.millrace.api.frame.Functions.sum;
import static dev.millrace.api.frame.Functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnNamesTest {
  private final Frame orders = input("paid", "id: long, customer_id: long, amount: decimal(10,2)");
  private final Frame customers =
      input("customers", "customer_id: long, id: string, home: struct<city:string,zip:int>");
  private final Frame joined = orders.as("o").join(customers.as("c"), JoinType.LEFT, "customer_id");

  @Test
  void aMisspeltColumnNamesItsInputAndTheClosestName() {
    assertRejected(
        () -> orders.select("amout"), "no column 'amout' in input 'paid' (closest: 'amount')");
    assertRejected(
        () -> joined.groupBy("customer_id").agg(sum("amout")),
        "no column 'amout' in input 'paid' (closest: 'amount')");
    assertRejected(
        () -> orders.drop("country"),
        "no column 'country' in input 'paid' (columns: id, customer_id, amount)");
  }

  @Test
  void aColumnThatWasLeftOutIsNotBlamedOnTheInput() {
    assertRejected(
        () -> orders.select("id").filter(col("amount").gt(0)),
        "no column 'amount' in the frame made from 'paid' (columns: id)");
  }

  @Test
  void aJoinKeyMustBeOnBothSides() {
    assertRejected(
        () -> orders.join(customers, "amount"),
        "no column 'amount' in input 'customers' (columns: customer_id, id, home)");
  }

  @Test
  void aNameOnBothSidesOfAJoinIsAmbiguous() {
    assertRejected(
        () -> joined.select("id"),
        "the column 'id' is ambiguous: 2 columns have that name. Write col(\"o.id\") or col(\"c.id\")");
    assertThatThrownBy(() -> orders.join(orders, orders.col("id").eq(orders.col("id"))))
        .hasMessageContaining("Name the frames before the join");
  }

  @Test
  void anAliasOrAFrameTellsColumnsApart() {
    assertThat(joined.select(col("o.id"), col("c.id")).schema())
        .hasToString("id: long, id: string");
    assertThat(joined.select(customers.col("id"), orders.col("id")).schema())
        .hasToString("id: string, id: long");
    assertThat(joined.drop(customers.col("id")).select("id").schema()).hasToString("id: long");
  }

  @Test
  void aFrameIsToldApartFromOneMadeFromIt() {
    Frame large = orders.filter(col("amount").gt(100));

    Plan.Join join = (Plan.Join) orders.join(large, orders.col("id").lt(large.col("id"))).plan();

    assertThat(join.condition().arguments())
        .extracting(term -> ((Term.Column) term).index())
        .containsExactly(0, 3);
  }

  @Test
  void aColumnOfAnUnrelatedFrameIsRejected() {
    assertRejected(
        () -> orders.select(customers.col("id")),
        "the column 'id' belongs to another frame, or was dropped or replaced since; use col(\"id\")");
  }

  @Test
  void aJoinOnNamesShowsItsKeyOnceAndFirst() {
    assertThat(joined.columns()).containsExactly("customer_id", "id", "amount", "id", "home");
    assertThat(joined.select("c.customer_id").columns()).containsExactly("customer_id");
    assertThat(joined.withColumn("n", lit(1)).select("*").columns())
        .containsExactly("customer_id", "id", "amount", "id", "home", "n");
  }

  @Test
  void starsAndPathsReachIntoFramesAndStructs() {
    assertThat(joined.select("o.*").columns()).containsExactly("customer_id", "id", "amount");
    assertThat(joined.select("home.*", "c.home.zip").schema())
        .hasToString("city: string, zip: int, zip: int");
    assertRejected(
        () -> customers.select("home.cty"),
        "no field 'cty' in home, which is struct<city:string,zip:int> (closest: 'city')");
  }

  @Test
  void aWholeNameComesBeforeAnyReadingOfItsDots() {
    Frame dotted = input("dotted", "`a.b`: int, a: struct<b:string>");

    assertThat(dotted.as("d").select("a.b", "`a.b`", "d.a.b", "`a`.`b`").schema())
        .hasToString("`a.b`: int, `a.b`: int, `a.b`: int, b: string");
  }

  @Test
  void columnsGetSparksDefaultNames() {
    Frame named =
        orders.select(
            col("ID"),
            col("id").plus(1),
            col("amount").cast(Type.STRING),
            round(col("amount"), 1),
            lit("x"),
            when(col("id").isNull(), 0));

    assertThat(named.columns())
        .containsExactly(
            "ID",
            "(id + 1)",
            "amount",
            "round(amount, 1)",
            "x",
            "CASE WHEN (id IS NULL) THEN 0 END");
    assertThat(orders.agg(count("*"), sum("amount"), countDistinct("id")).columns())
        .containsExactly("count(1)", "sum(amount)", "count(DISTINCT id)");
  }

  @Test
  void anExpressionReadsAsItWasWritten() {
    assertThat(col("status").isIn("it's", "paid").and(col("n").cast(Type.LONG).gt(1)).as("ok"))
        .hasToString("((status IN ('it''s', 'paid')) AND (CAST(n AS BIGINT) > 1)) AS ok");
    assertThat(sum("x").over(Window.partitionBy("k").orderBy(desc("t")).rowsBetween(-1, 0)))
        .hasToString(
            "sum(x) OVER (PARTITION BY k ORDER BY t DESC NULLS LAST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)");
  }

  @Test
  void columnsAreReplacedAndRenamedInPlace() {
    assertThat(orders.withColumn("CUSTOMER_ID", lit("x")).withColumnRenamed("id", "key").schema())
        .hasToString("key: long, CUSTOMER_ID: string, amount: decimal(10,2)");
    assertThat(orders.withColumnsRenamed(Map.of("id", "amount", "amount", "id")).columns())
        .containsExactly("amount", "customer_id", "id");
    assertRejected(
        () -> orders.withColumnRenamed("id", "amount"),
        "cannot rename a column to 'amount', as there already is one; drop that first");
  }

  @Test
  void aLongChainAndAWideUnionAreChecked() {
    Frame chain = orders;
    Frame union = orders;
    for (int step = 0; step < 500; step++) {
      chain = chain.withColumn("c" + step, col("id").plus(step));
      union = union.union(orders);
    }

    assertThat(chain.columns()).hasSize(503);
    assertThat(union.plan().inputs()).hasSize(501);
  }
}
