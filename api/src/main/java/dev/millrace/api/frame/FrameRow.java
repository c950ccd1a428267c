package dev.millrace.api.frame;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.spelling.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One collected row, whose values are Java objects as {@link Type} lists them. */
public record FrameRow(Schema schema, List<@Nullable Object> values) {
  public FrameRow {
    values = Collections.unmodifiableList(new ArrayList<>(values));
  }

  public @Nullable Object get(int position) {
    return values.get(position);
  }

  public @Nullable Object get(String column) {
    return get(position(column));
  }

  /** The value as this class, if it can be that without changing. */
  public <T> @Nullable T get(String column, Class<T> type) {
    Object value = read(position(column), type);
    @SuppressWarnings("unchecked") // The class of a primitive is declared with its box as T.
    Class<T> boxed = (Class<T>) JavaTypes.boxed(type);
    return boxed.cast(value);
  }

  public @Nullable String getString(String column) {
    return get(column, String.class);
  }

  /** Fails for null. */
  public long getLong(String column) {
    return getLong(position(column));
  }

  public long getLong(int position) {
    return (Long) requireNonNull(read(position, long.class));
  }

  /** Fails for null. */
  public double getDouble(String column) {
    return (Double) requireNonNull(read(position(column), double.class));
  }

  @Override
  public String toString() {
    return values.toString();
  }

  private @Nullable Object read(int position, Class<?> type) {
    Field column = schema.field(position);
    return JavaValues.reader(column.type(), type, "the column '" + column.name() + "'")
        .apply(get(position));
  }

  private int position(String column) {
    int position = schema.indexOf(column);
    if (position < 0) {
      throw new SchemaException(
          "no column '" + column + "' in the row" + Names.hint(column, schema.names()));
    }
    return position;
  }
}
