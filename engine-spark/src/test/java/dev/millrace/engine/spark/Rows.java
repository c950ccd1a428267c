package dev.millrace.engine.spark;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows for tests. */
public final class Rows {
  private Rows() {}

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public static Plan plan(String schema, List<?>... rows) {
    return plan(schema, Arrays.asList(rows));
  }

  public static Plan plan(String schema, Iterable<? extends List<?>> rows) {
    List<List<?>> all = new ArrayList<>();
    rows.forEach(all::add);
    return new Plan.Scan(MemorySource.ofRows("rows", Schema.parse(schema), all));
  }
}
