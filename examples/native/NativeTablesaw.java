import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.lower;

import dev.millrace.api.Input;
import dev.millrace.api.Pipeline;
import dev.millrace.api.Transform;
import dev.millrace.api.frame.Frame;
import tech.tablesaw.api.Table;

/**
 * A portable transform that feeds a Tablesaw one: {@code ./millrace run
 * examples/native/NativeTablesaw.java}.
 */
@Pipeline(name = "native-tablesaw")
public final class NativeTablesaw {

  @Transform
  public Frame orders(@Input("raw_orders") Frame orders) {
    return orders.withColumn("status", lower(col("status")));
  }

  @Transform(description = "Orders counted by product and status")
  public Table crossTable(@Input(transform = "orders") Table orders) {
    return orders.xTabCounts("product_id", "status");
  }
}
