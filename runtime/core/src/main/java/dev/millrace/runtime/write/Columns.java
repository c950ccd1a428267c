package dev.millrace.runtime.write;

import dev.millrace.api.DatasetName;
import dev.millrace.api.Names;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.SchemaException;
import dev.millrace.api.frame.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The columns that a dataset has after a write. */
final class Columns {
  private Columns() {}

  /** The dataset's columns and then any new ones. A changed type is refused. */
  static Schema extend(DatasetName dataset, Schema existing, Schema incoming) {
    List<Field> added = new ArrayList<>();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : incoming.fields()) {
      if (!seen.add(field.name())) {
        throw new SchemaException(
            "Cannot store '"
                + dataset
                + "': two columns are named '"
                + field.name()
                + "'. Rename or drop one.");
      }
      int index = existing.indexOf(field.name());
      boolean untyped = field.type().equals(Type.NULL);
      if (index < 0 && untyped) {
        throw new SchemaException(
            "Cannot store '"
                + dataset
                + "': column '"
                + field.name()
                + "' is null with no type. Cast it.");
      } else if (index < 0) {
        added.add(field);
      } else if (!untyped && !existing.type(index).equals(field.type())) {
        throw new SchemaException(
            "Cannot add rows to '"
                + dataset
                + "': column '"
                + field.name()
                + "' is "
                + existing.type(index)
                + " there and "
                + field.type()
                + " in the new rows. Cast it to "
                + existing.type(index)
                + ", or rebuild the dataset.");
      }
    }
    return existing.plus(added);
  }

  /** The schema's own spelling of each name. {@code role} says what the names are for. */
  static List<String> require(DatasetName dataset, Schema schema, List<String> names, String role) {
    return names.stream()
        .map(
            name -> {
              int index = schema.indexOf(name);
              if (index < 0) {
                throw new SchemaException(
                    "Cannot store '"
                        + dataset
                        + "': no column '"
                        + name
                        + "' for "
                        + role
                        + Names.hint(name, schema.names()));
              }
              return schema.field(index).name();
            })
        .toList();
  }
}
