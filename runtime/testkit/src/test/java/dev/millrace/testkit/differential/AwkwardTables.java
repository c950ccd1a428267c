package dev.millrace.testkit.differential;

import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BooleanVector;
import dev.millrace.api.batch.BytesVector;
import dev.millrace.api.batch.DictionaryVector;
import dev.millrace.api.batch.DoubleVector;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small tables, in all the forms that a source may hand over. */
record AwkwardTables(Dice dice) {
  Source table(Schema schema) {
    AwkwardValues values = new AwkwardValues(dice);
    List<Supplier<@Nullable Object>> columns =
        schema.fields().stream().map(field -> values.column(field.type())).toList();
    List<Batch> batches =
        dice.several(1, 2, () -> batch(schema, columns, dice.percent(4) ? 0 : dice.between(2, 7)));
    return new MemorySource("table", schema, batches);
  }

  private Batch batch(Schema schema, List<Supplier<@Nullable Object>> columns, int rows) {
    List<Vector> vectors = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      List<@Nullable Object> values = Stream.generate(columns.get(column)).limit(rows).toList();
      Vector plain = Vector.of(schema.type(column), values);
      vectors.add(dice.percent(50) ? plain : disguise(plain, values));
    }
    return new Batch(rows, vectors);
  }

  /** The same values, coded by a dictionary or with the worst possible contents in null slots. */
  private static Vector disguise(Vector plain, List<@Nullable Object> values) {
    if (plain instanceof BytesVector) {
      List<Object> entries = values.stream().filter(Objects::nonNull).distinct().toList();
      int[] codes =
          values.stream().mapToInt(value -> value == null ? -1 : entries.indexOf(value)).toArray();
      return new DictionaryVector(
          plain.size(), codes, (BytesVector) Vector.of(plain.type(), entries), plain.nulls());
    }
    for (int row = 0; row < plain.size(); row++) {
      if (!plain.isNull(row)) {
        continue;
      }
      if (plain instanceof IntVector ints) {
        ints.values()[row] = Integer.MIN_VALUE;
      } else if (plain instanceof LongVector longs) {
        longs.values()[row] = Long.MIN_VALUE;
      } else if (plain instanceof DoubleVector doubles) {
        doubles.values()[row] = Double.NaN;
      } else if (plain instanceof BooleanVector booleans) {
        booleans.values()[row] = true;
      }
    }
    return plain;
  }
}
