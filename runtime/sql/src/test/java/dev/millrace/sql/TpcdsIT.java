package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The TPC-DS queries on the local engine, beside plain Spark SQL on the same rows. */
class TpcdsIT {
  private static final Map<String, String> QUERIES = TpcdsQueries.all();
  private static final Map<String, MemorySource> DATA = new TpcdsData(QUERIES.values()).tables();
  private static final Pattern LIMIT = Pattern.compile("(?i)\\s+LIMIT (\\d+)\\s*$");

  @Test
  void fewResultsAreEmpty() {
    assertThat(QUERIES).hasSize(103);
    List<String> empty =
        QUERIES.keySet().stream()
            .filter(
                name ->
                    Engines.rows(local(QUERIES.get(name))).stream()
                        .flatMap(List::stream)
                        .allMatch(Objects::isNull))
            .toList();
    System.out.println("TPC-DS queries with no rows, or only nulls: " + empty);
    assertThat(empty).hasSizeLessThanOrEqualTo(10);
  }

  @TestFactory
  Stream<DynamicTest> namesTypesAndRowsAreSparks() {
    SparkSession spark =
        Engines.named("spark").resource(SparkSession.class).orElseThrow().newSession();
    // Small inputs take longer to compile for than to read.
    Map.of(
            "shuffle.partitions",
            "1",
            "adaptive.enabled",
            "false",
            "codegen.wholeStage",
            "false",
            "codegen.factoryMode",
            "NO_CODEGEN",
            "datetime.java8API.enabled",
            "true",
            "leafNodeDefaultParallelism",
            "1")
        .forEach((name, value) -> spark.conf().set("spark.sql." + name, value));
    DATA.forEach(
        (name, table) ->
            spark
                .createDataFrame(
                    table.read().toRows().stream()
                        .map(row -> RowFactory.create(row.toArray()))
                        .toList(),
                    org.apache.spark.sql.types.StructType.fromDDL(
                        table.schema().toString().replace(":", "")))
                .createOrReplaceTempView(name));
    return QUERIES.entrySet().stream()
        .map(
            query ->
                DynamicTest.dynamicTest(
                    query.getKey(), () -> compare(query.getKey(), query.getValue(), spark)));
  }

  /** Rows that tie at the limit may be any, so all rows are compared, and then the limited ones. */
  private static void compare(String name, String query, SparkSession spark) {
    Matcher limit = LIMIT.matcher(query);
    String unlimited = limit.replaceFirst("");
    Frame all = local(unlimited);
    Dataset<Row> theirs = spark.sql(unlimited);
    assertThat(all.columns()).as(name).containsExactly(theirs.columns());
    List<String> rows =
        theirs.collectAsList().stream()
            .map(
                row ->
                    SparkText.row(
                        IntStream.range(0, row.size()).mapToObj(row::get).toList(), all.schema()))
            .toList();
    assertThat(
            new RecordedQuery(name, query, theirs.schema().catalogString(), String.join("\n", rows))
                .difference(all))
        .as(name)
        .isEmpty();
    if (limit.find(0)) {
      List<List<Object>> limited = Engines.rows(local(query));
      List<List<Object>> first = Engines.rows(all.limit(Long.parseLong(limit.group(1))));
      assertThat(limited).as(name).hasSize(Math.min(rows.size(), Integer.parseInt(limit.group(1))));
      for (int key : RecordedQuery.sortedBy(all.plan())) {
        if (!all.schema().type(key).kind().isFloating()) {
          assertThat(limited.stream().map(row -> row.get(key)).toList())
              .as(name)
              .isEqualTo(first.stream().map(row -> row.get(key)).toList());
        }
      }
    }
  }

  private static Frame local(String query) {
    Map<String, Frame> tables = new HashMap<>();
    DATA.forEach(
        (name, table) ->
            tables.put(name, Frame.of(name, new Plan.Scan(table), Engines.named("local")::rows)));
    return Sql.query(query, tables);
  }
}
