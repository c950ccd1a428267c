package dev.millrace.examples.tpch.bench.peer;

import dev.millrace.examples.tpch.bench.pipeline.Chain;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.pipelines.graph.AllTables$;
import org.apache.spark.sql.pipelines.graph.GraphRegistrationContext;
import org.apache.spark.sql.pipelines.graph.NoTables$;
import org.apache.spark.sql.pipelines.graph.PipelineUpdateContextImpl;
import org.apache.spark.sql.pipelines.graph.SqlGraphRegistrationContext;
import scala.collection.immutable.Map$;
import scala.runtime.BoxedUnit;

/** The chain in Spark Declarative Pipelines, on Delta. Arguments: the input and the warehouse. */
public final class DeclarativeChain {
  private DeclarativeChain() {}

  public static void main(String[] arguments) {
    SparkSession spark = Sessions.withDelta(Map.of("spark.sql.warehouse.dir", arguments[1]));
    spark
        .catalog()
        .createTable(
            "step0", "csv", Map.of("path", arguments[0], "header", "true", "inferSchema", "true"));
    String sql =
        IntStream.rangeClosed(1, Chain.STEPS)
            .mapToObj(
                step ->
                    String.format(
                        Locale.ROOT,
                        "CREATE MATERIALIZED VIEW step%1$d USING delta AS SELECT *, amount * %1$d AS times%1$d FROM step%2$d;",
                        step,
                        step - 1))
            .collect(Collectors.joining("\n"));
    GraphRegistrationContext graph =
        new GraphRegistrationContext("spark_catalog", "default", Map$.MODULE$.empty());
    new SqlGraphRegistrationContext(graph).processSqlFile(sql, "chain.sql", spark);
    String storage = Path.of("storage").toUri().toString();
    new PipelineUpdateContextImpl(
            graph.toDataflowGraph(),
            event -> BoxedUnit.UNIT,
            AllTables$.MODULE$,
            NoTables$.MODULE$,
            storage)
        .pipelineExecution()
        .runPipeline();
    spark.stop();
  }
}
