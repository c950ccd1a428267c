package dev.millrace.examples.tpch;

import static dev.millrace.api.frame.Functions.col;

import dev.millrace.api.DatasetName;
import dev.millrace.api.WriteMode;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.engine.local.LocalEngineProvider;
import dev.millrace.runtime.Datasets;
import java.util.List;
import java.util.function.UnaryOperator;

/** The TPC-H tables as datasets, whose orders come, go and change. */
public record TpchTables(Datasets datasets, double scale) {
  /** Each starts with the order's key. */
  private static final List<String> OF_ORDERS = List.of("orders", "lineitem");

  private static final long KEYS_AT_SCALE_1 = 6_000_000;
  private static final Evaluator LOCAL =
      new LocalEngineProvider().open(EngineRequest.defaults())::rows;

  /** The orders with the lowest keys are in part 1. */
  public record Part(int number, int of) {}

  /**
   * Stores what is missing of the tables. Orders and their lines come in this many loads, as in a
   * table that has grown.
   */
  public void load(int loads) {
    for (String table : TpchData.TABLES) {
      int parts = OF_ORDERS.contains(table) ? loads : 1;
      int stored =
          datasets.find(new DatasetName(table)).map(last -> (int) last.version() + 1).orElse(0);
      for (int part = stored + 1; part <= parts; part++) {
        append(table, new Part(part, parts), rows -> rows);
      }
    }
  }

  /**
   * Adds orders like those of a part. Each {@code generation}, from 1, has higher keys than the
   * last.
   */
  public void insert(Part like, int generation) {
    long offset = generation * (long) (KEYS_AT_SCALE_1 * scale + 1_000);
    for (String table : OF_ORDERS) {
      // Other prices keep the copies from tying with their originals.
      String price = table.equals("orders") ? "o_totalprice" : "l_extendedprice";
      append(
          table,
          like,
          rows ->
              rows.withColumn(key(table), col(key(table)).plus(offset))
                  .withColumn(price, col(price).plus(generation).cast(TpchData.MONEY)));
    }
  }

  public void delete(Part part) {
    List<List<Object>> orders = rows("orders", part).read().toRows();
    deleteKeys(orders.get(0).get(0), orders.get(orders.size() - 1).get(0));
  }

  public void deleteOlderHalf() {
    deleteKeys(0L, (long) (KEYS_AT_SCALE_1 * scale / 2));
  }

  private void deleteKeys(Object first, Object last) {
    OF_ORDERS.forEach(
        table -> datasets.delete(new DatasetName(table), col(key(table)).between(first, last)));
  }

  /** Raises the orders' prices and their lines' quantities. */
  public void update(Part part) {
    delete(part);
    for (String table : OF_ORDERS) {
      String column = table.equals("orders") ? "o_totalprice" : "l_quantity";
      append(
          table, part, rows -> rows.withColumn(column, col(column).plus(1).cast(TpchData.MONEY)));
    }
  }

  private void append(String table, Part part, UnaryOperator<Frame> change) {
    Plan rows = change.apply(Frame.of(table, new Plan.Scan(rows(table, part)), LOCAL)).plan();
    datasets.store(
        new MemorySource(table, rows.schema(), LOCAL.rows(rows).toList()),
        new DatasetName(table),
        WriteMode.APPEND);
  }

  private MemorySource rows(String table, Part part) {
    return new MemorySource(
        table, TpchData.schema(table), TpchData.rows(table, scale, part).toList());
  }

  private static String key(String table) {
    return TpchData.schema(table).field(0).name();
  }
}
