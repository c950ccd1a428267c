package dev.millrace.runtime.parquet;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Type;
import java.io.Serializable;
import java.util.List;
import org.apache.parquet.schema.GroupType;

/**
 * Where files keep a column, or a part of one, and the type to read it as.
 *
 * @param id the Parquet field id to look for, or {@link #BY_NAME}
 * @param children a struct's fields, an array's element, or a map's key and value
 * @param cutsNanos whether a timestamp may lose its digits below a microsecond
 */
public record StoredField(
    String name, int id, Type type, List<StoredField> children, boolean cutsNanos)
    implements Serializable {
  public static final int BY_NAME = -1;

  public StoredField {
    children = List.copyOf(children);
  }

  public StoredField(String name, int id, Type type, List<StoredField> children) {
    this(name, id, type, children, false);
  }

  /** A field that files keep under its own names. */
  public static StoredField of(Field field) {
    return of(field, false);
  }

  static StoredField of(Field field, boolean cutsNanos) {
    List<Field> children = List.of();
    if (field.type() instanceof Type.Struct struct) {
      children = struct.fields();
    } else if (field.type() instanceof Type.ArrayOf array) {
      children = List.of(new Field("element", array.element()));
    } else if (field.type() instanceof Type.MapOf map) {
      children = List.of(new Field("key", map.key()), new Field("value", map.value()));
    }
    return new StoredField(
        field.name(),
        BY_NAME,
        field.type(),
        children.stream().map(child -> of(child, cutsNanos)).toList(),
        cutsNanos);
  }

  /** This field's position in a file's group, or -1. */
  int indexIn(GroupType group) {
    if (id == BY_NAME && group.containsField(name)) {
      return group.getFieldIndex(name);
    }
    for (int index = 0; index < group.getFieldCount(); index++) {
      var candidate = group.getType(index);
      boolean byId = id != BY_NAME && candidate.getId() != null;
      if (byId ? candidate.getId().intValue() == id : candidate.getName().equalsIgnoreCase(name)) {
        return index;
      }
    }
    return -1;
  }
}
