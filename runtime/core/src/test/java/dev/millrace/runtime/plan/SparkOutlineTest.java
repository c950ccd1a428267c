package dev.millrace.runtime.plan;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.engine.spark.SparkEngineProvider;
import dev.millrace.runtime.plan.BatchRule.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Spark's analyzed plans show of native transforms. */
class SparkOutlineTest extends BatchCases<Dataset<Row>> {
  @SuppressWarnings("unchecked")
  private final Engine<Dataset<Row>> engine =
      (Engine<Dataset<Row>>) new SparkEngineProvider().open(EngineRequest.defaults());

  private final Dataset<Row> added = rows(Role.ADDED, ORDERS);
  private final Dataset<Row> earlier = rows(Role.EARLIER, ORDERS);
  private final Dataset<Row> names = rows(Role.WHOLE, NAMES);

  @AfterEach
  void close() {
    engine.close();
  }

  @Override
  Dataset<Row> frame(Plan plan) {
    return engine.evaluate(plan);
  }

  @Override
  Plan plan(Dataset<Row> frame) {
    return engine.outline(frame);
  }

  private Dataset<Row> sql(String query) {
    added.createOrReplaceTempView("added");
    names.createOrReplaceTempView("names");
    return added.sparkSession().sql(query);
  }

  @Test
  void whatLooksAtSeveralAddedRowsIsRefused() {
    refused(MERGE, added.groupBy("k").sum("v"), BatchFault.AGGREGATE);
    refused(APPEND, added.rollup("k").count(), BatchFault.AGGREGATE);
    refused(APPEND, added.localCheckpoint(false).groupBy("k").count(), BatchFault.AGGREGATE);
    refused(
        APPEND,
        sql("with a as (select * from added) select k, count(*) from a group by all"),
        BatchFault.AGGREGATE);
    refused(
        APPEND,
        added
            .groupByKey((MapFunction<Row, String>) row -> row.getString(0), Encoders.STRING())
            .mapGroups(
                (MapGroupsFunction<String, Row, String>) (key, rows) -> key, Encoders.STRING())
            .toDF(),
        BatchFault.AGGREGATE);
    refused(APPEND, added.distinct(), BatchFault.DISTINCT);
    refused(APPEND, sql("select distinct k from added"), BatchFault.DISTINCT);
    refused(
        MERGE,
        added.withColumn("v", sum("v").over(Window.partitionBy("k").orderBy("ts"))),
        BatchFault.WINDOW);
    refused(APPEND, added.limit(2), BatchFault.LIMIT);
    refused(OVERWRITE, added, BatchFault.OVERWRITE);
    allowed(
        APPEND,
        added
            .repartition(2)
            .selectExpr("k", "explode(array(v, ts)) v")
            .filter("v > 0")
            .orderBy("v"));
    allowed(
        APPEND,
        added.map((MapFunction<Row, String>) row -> row.getString(0), Encoders.STRING()).toDF());
  }

  @Test
  void aKeyedModeMayThinOutABatchByItsKeysAlone() {
    Dataset<Row> ranked =
        added.withColumn("n", row_number().over(Window.partitionBy("k").orderBy(col("ts").desc())));

    allowed(MERGE, ranked.filter("n = 1").drop("n"));
    allowed(MERGE, added.dropDuplicates("k"));
    allowed(MERGE, sql("select lower(k) k, max(ts) ts, max_by(v, ts) v from added group by 1"));
    refused(MERGE, ranked, BatchFault.WINDOW);
    refused(MERGE, added.dropDuplicates("ts"), BatchFault.WINDOW);
  }

  @Test
  void joinsAndSubqueriesAreSeenAlsoWhenAFrameIsUsedTwice() {
    refused(APPEND, added.join(added.select("k"), "k"), BatchFault.TWO_ADDED);
    refused(APPEND, added.join(names, "k"), BatchFault.UNMATCHED);
    refused(
        APPEND, added.join(names, "k", "left").filter("lower(name) = 'ada'"), BatchFault.UNMATCHED);
    refused(APPEND, sql("select v from added a, names n where a.k = n.k"), BatchFault.UNMATCHED);
    refused(
        APPEND,
        sql("select * from added where v > 0 and k in (select k from names)"),
        BatchFault.UNMATCHED);
    refused(
        APPEND,
        sql("select * from added where v > (select avg(v) from added)"),
        BatchFault.AGGREGATE);
    refused(APPEND, added.select("k").union(names.select("k")), BatchFault.UNION);
    allowed(
        APPEND, added.union(added).join(names, "k", "left").filter("coalesce(name, '') != 'test'"));
    allowed(
        APPEND,
        sql("select * from added a where not exists (select 1 from names n where n.k = a.k)"));
    allowed(APPEND, sql("select * from added join (values ('a', 1)) as t(k, n) using (k)"));
    allowed(APPEND, added.except(earlier));
    allowed(OVERWRITE, added.union(earlier).groupBy("k").sum("v"));
  }

  @Test
  void whatAFrameReadsBesideItsInputsIsNamed(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("rates.csv"), List.of("1"));

    assertThat(
            engine.hiddenInput(
                sql("select * from added where k in (select _c0 from csv.`" + file + "`)")))
        .hasValue("it reads a table, a file or a database that is not one of its inputs");
    assertThat(engine.hiddenInput(sql("select *, year(current_date) from added")))
        .hasValue("it reads the clock");
    assertThat(engine.hiddenInput(sql("select *, unix_timestamp() from added")))
        .hasValue("it reads the clock");
    assertThat(engine.hiddenInput(sql("select *, uuid() from added")))
        .hasValue("it uses uuid(), which differs from run to run");
    assertThat(engine.hiddenInput(sql("select *, rand() from added"))).isPresent();
    assertThat(engine.hiddenInput(added.union(added).withColumn("r", rand(7)))).isEmpty();
    assertThat(engine.hiddenInput(sql("with a as (select 1) select * from a, added, range(2)")))
        .isEmpty();
  }
}
