package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.api.spi.Split;
import dev.millrace.runtime.decide.WayOn;
import dev.millrace.runtime.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a dataset's columns grow to take new rows: by new columns, and by wider types. */
public final class SchemaGrowth {
  private static final List<Type> INTEGRALS = List.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG);
  private static final List<Integer> INTEGRAL_DIGITS = List.of(3, 5, 10, 20);

  /** Above this, a double lacks some whole numbers. */
  static final long LARGEST_EXACT = 1L << 53;

  private SchemaGrowth() {}

  /**
   * The columns that a table needs for its rows and these. A column that has held only nulls takes
   * any type. This may read a stored column, but opens no engine.
   *
   * @throws SchemaException if a stored value would change
   */
  public static Schema of(DatasetName dataset, TableVersion table, Schema incoming) {
    List<Field> stored = new ArrayList<>(table.schema().fields());
    for (Field field : incoming.fields()) {
      int index = table.schema().indexOf(field.name());
      Type type = index < 0 ? field.type() : table.schema().type(index);
      if (wider(type, field.type()) == null && allValues(table, index, Objects::isNull)) {
        stored.set(index, new Field(stored.get(index).name(), field.type()));
      } else if (mayRound(type, field.type())
          && !allValues(table, index, value -> value == null || isExact((Long) value))) {
        throw rounding(dataset, field.name());
      }
    }
    return extend(dataset, new Schema(stored), incoming);
  }

  /** The existing columns, each wide enough for both, and then any new ones. */
  static Schema extend(DatasetName dataset, Schema existing, Schema incoming) {
    List<Field> fields = new ArrayList<>(existing.fields());
    for (Field field : incoming.fields()) {
      int index = existing.indexOf(field.name());
      Type both = index < 0 ? field.type() : wider(existing.type(index), field.type());
      if (both == null) {
        throw new SchemaException(
            "Cannot add rows to '%s': column '%s' is %s there and %s in the new rows, and neither holds the other's values. Cast it to %3$s, or rebuild the dataset with --full-refresh --select %s."
                .formatted(
                    dataset,
                    field.name(),
                    existing.type(index),
                    field.type(),
                    WayOn.quote(dataset.alias())));
      }
      if (index < 0) {
        fields.add(field);
      } else {
        fields.set(index, new Field(fields.get(index).name(), both));
      }
    }
    return new Schema(fields);
  }

  static boolean widens(Type type, Type to) {
    return to.equals(wider(type, to));
  }

  /** Whether values of this type become doubles beside the other, which not all of them survive. */
  static boolean mayRound(Type type, Type other) {
    return type.equals(Type.LONG) && other.kind().isFloating();
  }

  static SchemaException rounding(DatasetName dataset, String column) {
    return new SchemaException(
        "Cannot add rows to '%s': column '%s' has both fractions and whole numbers that are too large for a double. Cast it to a decimal."
            .formatted(dataset, column));
  }

  private static boolean isExact(long value) {
    return -LARGEST_EXACT <= value && value <= LARGEST_EXACT;
  }

  private static boolean allValues(
      TableVersion table, int column, Predicate<@Nullable Object> test) {
    Source rows = table.read("stored rows");
    for (Split split : rows.splits(new ScanRequest(List.of(column), List.of()))) {
      try (BatchReader reader = split.open()) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row = 0; row < batch.rows(); row++) {
            if (!test.test(batch.column(0).get(row))) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  /** The narrowest type that holds the values of both, if there is one. */
  private static @Nullable Type wider(Type one, Type other) {
    if (one.equals(other)) {
      return one;
    }
    if (one.kind().isNested() || other.kind().isNested()) {
      return widerNested(one, other);
    }
    if (Set.of(one, other).equals(Set.of(Type.DATE, Type.TIMESTAMP_NTZ))) {
      return Type.TIMESTAMP_NTZ;
    }
    if (!one.kind().isNumeric() || !other.kind().isNumeric()) {
      return null;
    }
    if (one.kind().isFloating() || other.kind().isFloating()) {
      return one instanceof Type.Decimal || other instanceof Type.Decimal ? null : Type.DOUBLE;
    }
    if (one.kind().isIntegral() && other.kind().isIntegral()) {
      return INTEGRALS.indexOf(one) > INTEGRALS.indexOf(other) ? one : other;
    }
    Type.Decimal left = asDecimal(one);
    Type.Decimal right = asDecimal(other);
    int scale = Math.max(left.scale(), right.scale());
    int precision =
        scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    return precision > Type.Decimal.MAX_PRECISION ? null : new Type.Decimal(precision, scale);
  }

  private static Type.Decimal asDecimal(Type exact) {
    return exact instanceof Type.Decimal decimal
        ? decimal
        : new Type.Decimal(INTEGRAL_DIGITS.get(INTEGRALS.indexOf(exact)), 0);
  }

  private static @Nullable Type widerNested(Type one, Type other) {
    if (one instanceof Type.ArrayOf left && other instanceof Type.ArrayOf right) {
      Type element = widerPart(left.element(), right.element());
      return element == null ? null : Type.array(element);
    }
    if (one instanceof Type.MapOf left && other instanceof Type.MapOf right) {
      Type key = widerPart(left.key(), right.key());
      Type value = widerPart(left.value(), right.value());
      return key == null || value == null ? null : Type.map(key, value);
    }
    if (!(one instanceof Type.Struct left
        && other instanceof Type.Struct right
        && new Schema(left.fields()).names().equals(new Schema(right.fields()).names()))) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < left.fields().size(); i++) {
      Type type = widerPart(left.fields().get(i).type(), right.fields().get(i).type());
      if (type == null) {
        return null;
      }
      fields.add(new Field(left.fields().get(i).name(), type));
    }
    return new Type.Struct(fields);
  }

  /**
   * The values inside a column are not looked at, so only what is exact for all of them will do.
   */
  private static @Nullable Type widerPart(Type one, Type other) {
    return mayRound(one, other) || mayRound(other, one) ? null : wider(one, other);
  }
}
