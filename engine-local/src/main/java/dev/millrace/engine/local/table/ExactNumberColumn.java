package dev.millrace.engine.local.table;

import dev.millrace.api.batch.Vector;
import java.text.NumberFormat;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.columns.numbers.NumberColumnFormatter;
import tech.tablesaw.selection.Selection;

/**
 * An {@link ExactColumn} of numbers, which {@code Table.numberColumn} and {@code summarize} accept.
 * What Tablesaw computes from it is in doubles, as from its own columns.
 */
public final class ExactNumberColumn extends ExactColumn<Number> implements NumericColumn<Number> {
  private @Nullable NumberColumnFormatter formatter;

  ExactNumberColumn(ExactColumnType columnType, String name, Vector values) {
    super(columnType, Number.class, name, values);
  }

  @Override
  ExactNumberColumn with(Vector values) {
    return new ExactNumberColumn((ExactColumnType) type(), name(), values);
  }

  @Override
  public double getDouble(int row) {
    Number value = get(row);
    return value == null ? Double.NaN : value.doubleValue();
  }

  @Override
  public String getString(int row) {
    return formatter == null ? super.getString(row) : formatter.format(getDouble(row));
  }

  @Override
  public void setPrintFormatter(NumberFormat format, String missing) {
    setPrintFormatter(new NumberColumnFormatter(format, missing));
  }

  @Override
  public void setPrintFormatter(NumberColumnFormatter formatter) {
    this.formatter = formatter;
  }

  @Override
  public ExactNumberColumn copy() {
    return (ExactNumberColumn) super.copy();
  }

  @Override
  public ExactNumberColumn lag(int rows) {
    return (ExactNumberColumn) super.lag(rows);
  }

  @Override
  public ExactNumberColumn where(Selection selection) {
    return (ExactNumberColumn) super.where(selection);
  }

  @Override
  public ExactNumberColumn inRange(int start, int end) {
    return (ExactNumberColumn) super.inRange(start, end);
  }
}
