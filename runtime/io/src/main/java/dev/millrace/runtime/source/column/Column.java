package dev.millrace.runtime.source.column;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.source.value.DateOrder;
import dev.millrace.runtime.source.value.DecimalMark;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A column's type, and how its values are spelt in one file or in all of them. */
public record Column(String name, Type type, DecimalMark mark, DateOrder order, String currency)
    implements Serializable {
  public static Column of(String name, Type type) {
    return new Column(name, type, DecimalMark.UNKNOWN, DateOrder.UNKNOWN, "");
  }

  /** A column that is spelt alike. */
  public Column as(Type other) {
    return new Column(name, other, mark, order, currency);
  }

  static Schema schema(List<Column> columns) {
    return new Schema(columns.stream().map(column -> new Field(column.name, column.type)).toList());
  }

  /** A map by column name, in which letter case does not count. */
  public static <V> Map<String, V> byName() {
    return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }
}
