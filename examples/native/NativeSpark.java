import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Transforms on Spark's own API: {@code ./millrace run examples/native/NativeSpark.java}. */
@Pipeline(name = "native-spark")
public final class NativeSpark {

  @Transform(description = "Items by product and status, with every subtotal")
  @Output("orders/cube")
  public Dataset<Row> cube(@Input("raw_orders") Dataset<Row> orders) {
    return orders
        .cube("product_id", "status")
        .sum("quantity")
        .toDF("product_id", "status", "items");
  }

  @Transform(description = "The three products with the most items, in SQL")
  public Dataset<Row> busiest(@Input("orders/cube") Dataset<Row> cube, TransformContext context) {
    cube.createOrReplaceTempView("totals");
    return context
        .resource(SparkSession.class)
        .sql(
            """
            SELECT product_id, items FROM totals
            WHERE status IS NULL AND product_id IS NOT NULL
            ORDER BY items DESC, product_id LIMIT 3
            """);
  }
}
