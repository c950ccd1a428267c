package dev.millrace.engine.local.table;

import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.ColumnType;
import tech.tablesaw.columns.AbstractColumnParser;
import tech.tablesaw.io.ReadOptions;

/**
 * The Tablesaw column type for values that Tablesaw's own types would change. {@code new
 * ExactColumnType(Type.decimal(10, 2)).create("price")} makes an empty column.
 */
public record ExactColumnType(Type valueType) implements ColumnType {
  @Override
  public ExactColumn<?> create(String name) {
    return wrap(name, Vector.of(valueType, List.of()));
  }

  ExactColumn<?> wrap(String name, Vector values) {
    return valueType.kind().isNumeric()
        ? new ExactNumberColumn(this, name, values)
        : new ExactColumn<>(this, Object.class, name, values);
  }

  @Override
  public String name() {
    return valueType.toString();
  }

  @Override
  public int byteSize() {
    return Integer.BYTES;
  }

  @Override
  public String getPrinterFriendlyName() {
    return name();
  }

  @Override
  public AbstractColumnParser<?> customParser(ReadOptions options) {
    return new CellParser<>(this, Object.class);
  }

  /** Tablesaw's {@code summarize} skips a column unless its type says it equals a numeric one. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExactColumnType exact
        ? valueType.equals(exact.valueType)
        : valueType.kind().isNumeric() && ColumnType.DOUBLE.equals(other);
  }

  @Override
  public int hashCode() {
    return valueType.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
