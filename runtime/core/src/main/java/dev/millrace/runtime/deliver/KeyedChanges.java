package dev.millrace.runtime.deliver;

import static dev.millrace.api.frame.Functions.coalesce;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.count;
import static dev.millrace.api.frame.Functions.lit;
import static dev.millrace.api.frame.Functions.not;
import static dev.millrace.api.frame.Functions.toJson;
import static dev.millrace.api.frame.Functions.when;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.JoinType;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.sink.RowChange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows to insert, update and delete, in the form that {@code Target.apply} takes. */
final class KeyedChanges {
  private KeyedChanges() {}

  /** Rows that were only added, which needs no engine. */
  static BatchReader inserting(Source came) {
    BatchReader rows = came.read();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        return batch == null
            ? null
            : new Batch(
                batch.rows(),
                Stream.concat(
                        batch.columns().stream(),
                        Stream.of(
                            Vector.repeat(Type.STRING, RowChange.INSERT.name(), batch.rows())))
                    .toList());
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /**
   * Leaves out the rows that were merely written again. A key that is repeated is inserted twice.
   */
  static BatchReader between(Source went, Source came, List<String> keys, Evaluator engine) {
    Schema schema = came.schema();
    List<Integer> positions = keys.stream().map(schema::indexOf).toList();
    Frame before = numbered(went, "old", engine).withColumn("was", lit(true));
    Frame after =
        numbered(came, "new", engine)
            .withColumn(
                "copies",
                count()
                    .over(
                        Window.partitionBy(
                            positions.stream().map(key -> col("new" + key)).toArray(Expr[]::new))));
    Expr sameKey =
        positions.stream()
            .map(key -> col("old" + key).eq(col("new" + key)))
            .reduce(Expr::and)
            .orElseThrow();
    Expr sameValues = lit(true);
    List<Expr> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      Expr old = col("old" + column);
      Expr now = col("new" + column);
      columns.add((positions.contains(column) ? coalesce(now, old) : now).as("value" + column));
      sameValues = sameValues.and(same(old, now, schema.type(column)));
    }
    columns.add(
        when(col("copies").isNull(), lit(RowChange.DELETE.name()))
            .when(col("was").isNull().or(col("copies").gt(1)), lit(RowChange.INSERT.name()))
            .when(not(sameValues), lit(RowChange.UPDATE.name()))
            .as("change"));
    return engine.rows(
        after
            .join(before, JoinType.FULL, sameKey)
            .select(columns)
            .filter(col("change").isNotNull())
            .plan());
  }

  /**
   * Maps have no equality. Their JSON cuts times short, and their text blurs where a value ends.
   */
  private static Expr same(Expr old, Expr now, Type type) {
    return type.kind().isNested()
        ? toJson(old)
            .eqNullSafe(toJson(now))
            .and(old.cast(Type.STRING).eqNullSafe(now.cast(Type.STRING)))
        : old.eqNullSafe(now);
  }

  private static Frame numbered(Source rows, String prefix, Evaluator engine) {
    return Frame.of(rows.name(), new Plan.Scan(rows), engine)
        .toDF(
            IntStream.range(0, rows.schema().size())
                .mapToObj(column -> prefix + column)
                .toArray(String[]::new));
  }
}
