package dev.millrace.api.frame;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A frame's columns in order. Names match whatever their letter case. After a join, a name may
 * occur twice.
 */
public record Schema(List<Field> fields) implements Serializable {
  public Schema {
    fields = List.copyOf(fields);
  }

  public static Schema of(Field... fields) {
    return new Schema(List.of(fields));
  }

  /**
   * Reads {@code "id: long, price: decimal(10,2)"}. A name with other characters than letters,
   * digits and {@code _} goes in backticks.
   */
  public static Schema parse(String columns) {
    return new Schema(((Type.Struct) Type.parse("struct<" + columns + ">")).fields());
  }

  public int size() {
    return fields.size();
  }

  public Field field(int index) {
    return fields.get(index);
  }

  public Type type(int index) {
    return fields.get(index).type();
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** The position of the first column with this name, or -1. */
  public int indexOf(String name) {
    for (int index = 0; index < fields.size(); index++) {
      if (fields.get(index).name().equalsIgnoreCase(name)) {
        return index;
      }
    }
    return -1;
  }

  public boolean contains(String name) {
    return indexOf(name) >= 0;
  }

  /** The columns at these positions, in the order given. */
  public Schema select(List<Integer> positions) {
    return new Schema(positions.stream().map(fields::get).toList());
  }

  /** These columns followed by {@code more}. */
  public Schema plus(List<Field> more) {
    return new Schema(Stream.concat(fields.stream(), more.stream()).toList());
  }

  /** The text that {@link #parse} reads. */
  @Override
  public String toString() {
    return fields.stream()
        .map(field -> TypeParser.quote(field.name()) + ": " + field.type())
        .collect(Collectors.joining(", "));
  }
}
