package dev.millrace.engine.spark.value;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/** Batches as Spark's rows. One row object is used again and again, as Spark's scans do. */
public final class BatchRows implements Iterator<InternalRow> {
  private final BatchReader batches;
  private final InternalRow current;
  private Vector[] columns = new Vector[0];
  private IntConsumer[] copiers = new IntConsumer[0];
  private int rows;
  private int position;

  public BatchRows(BatchReader batches, Schema schema) {
    this.batches = batches;
    this.current = new SpecificInternalRow(SparkTypes.toSpark(schema));
  }

  @Override
  public boolean hasNext() {
    while (position == rows) {
      Batch batch = batches.next();
      if (batch == null) {
        return false;
      }
      columns = batch.columns().toArray(Vector[]::new);
      copiers =
          IntStream.range(0, columns.length)
              .mapToObj(i -> copier(columns[i], i))
              .toArray(IntConsumer[]::new);
      rows = batch.rows();
      position = 0;
    }
    return true;
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    for (int column = 0; column < columns.length; column++) {
      if (columns[column].isNull(position)) {
        current.setNullAt(column);
      } else {
        copiers[column].accept(position);
      }
    }
    position++;
    return current;
  }

  private IntConsumer copier(Vector vector, int column) {
    Type type = vector.type();
    Type.Kind kind = type.kind();
    if (vector instanceof IntVector ints && (kind == Type.Kind.INT || kind == Type.Kind.DATE)) {
      return row -> current.setInt(column, ints.values()[row]);
    }
    if (vector instanceof LongVector longs) {
      return type instanceof Type.Decimal decimal
          ? row ->
              current.update(
                  column,
                  Decimal.createUnsafe(longs.values()[row], decimal.precision(), decimal.scale()))
          : row -> current.setLong(column, longs.values()[row]);
    }
    if (vector instanceof DoubleVector doubles && kind == Type.Kind.DOUBLE) {
      return row -> current.setDouble(column, doubles.values()[row]);
    }
    if (vector instanceof BytesVector texts && kind == Type.Kind.STRING) {
      return row -> current.update(column, text(texts, row));
    }
    if (vector instanceof DictionaryVector coded && kind == Type.Kind.STRING) {
      return row -> current.update(column, text(coded.dictionary(), coded.codes()[row]));
    }
    return row -> current.update(column, SparkValues.toCatalyst(vector.get(row), type));
  }

  private static UTF8String text(BytesVector texts, int row) {
    int[] offsets = texts.offsets();
    return UTF8String.fromBytes(texts.data(), offsets[row], offsets[row + 1] - offsets[row]);
  }
}
