package dev.millrace.engine.local.expression;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.MemorySource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Vectors named a, b, c and so on, to evaluate expressions over. */
record Columns(Batch batch) {
  static Columns of(Vector... vectors) {
    return new Columns(new Batch(vectors[0].size(), List.of(vectors)));
  }

  static Vector vector(String type, @Nullable Object... values) {
    return Vector.of(Type.parse(type), Arrays.asList(values));
  }

  Term bind(Expr expr) {
    List<Field> fields = new ArrayList<>();
    for (Vector column : batch.columns()) {
      fields.add(new Field(Character.toString('a' + fields.size()), column.type()));
    }
    Plan scan = new Plan.Scan(new MemorySource("columns", new Schema(fields), List.of(batch)));
    Frame frame = Frame.of("columns", scan, plan -> BatchReader.of(List.of()));
    return ((Plan.Project) frame.select(expr.as("result")).plan()).terms().get(0);
  }

  List<@Nullable Object> evaluate(Expr expr) {
    return values(Kernels.compile(bind(expr)).evaluate(batch));
  }

  int[] select(Expr condition) {
    int[] rows = new int[batch.rows()];
    return Arrays.copyOf(rows, Kernels.selector(bind(condition)).select(batch, rows));
  }

  static List<@Nullable Object> values(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }
}
