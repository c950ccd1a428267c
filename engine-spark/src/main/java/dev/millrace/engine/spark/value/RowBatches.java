package dev.millrace.engine.spark.value;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.VectorBuilder;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Spark's rows as batches. */
public final class RowBatches implements Iterator<Batch> {
  private static final int BATCH_ROWS = 4096;
  private static final int EXPECTED_ROWS = 256;

  private final Iterator<InternalRow> rows;
  private final Schema schema;
  private final List<DataType> sparkTypes;

  public RowBatches(Iterator<InternalRow> rows, Schema schema) {
    this.rows = rows;
    this.schema = schema;
    this.sparkTypes =
        schema.fields().stream().map(field -> SparkTypes.toSpark(field.type())).toList();
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public Batch next() {
    List<VectorBuilder> columns =
        schema.fields().stream()
            .map(field -> new VectorBuilder(field.type(), EXPECTED_ROWS))
            .toList();
    int count = 0;
    do {
      InternalRow row = rows.next();
      for (int column = 0; column < columns.size(); column++) {
        add(row, column, columns.get(column));
      }
    } while (++count < BATCH_ROWS && rows.hasNext());
    return new Batch(count, columns.stream().map(VectorBuilder::build).toList());
  }

  private void add(InternalRow row, int column, VectorBuilder values) {
    if (row.isNullAt(column)) {
      values.addNull();
      return;
    }
    Type type = schema.type(column);
    switch (type.kind()) {
      case INT, DATE -> values.addInt(row.getInt(column));
      case LONG, TIMESTAMP, TIMESTAMP_NTZ -> values.addLong(row.getLong(column));
      case DOUBLE -> values.addDouble(row.getDouble(column));
      case STRING -> {
        byte[] text = row.getUTF8String(column).makeValid().getBytes();
        values.addBytes(text, 0, text.length);
      }
      default ->
          values.add(SparkValues.fromCatalyst(row.get(column, sparkTypes.get(column)), type));
    }
  }
}
