package dev.millrace.engine.spark.delta;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.failure.WriteFailures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Refuses what Delta would store as something else, or could not read back. */
final class StorableRows {
  private static final List<String> READ_AS_NULL = List.of("", "__HIVE_DEFAULT_PARTITION__");

  private StorableRows() {}

  static void check(Schema schema, WriteTarget target) {
    for (int column = 0; column < schema.size(); column++) {
      Field field = schema.field(column);
      if (schema.indexOf(field.name()) != column) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "two columns are named '%s'. Rename or drop one.".formatted(field.name()));
      }
      if (lacksType(field.type())) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "column '%s' holds a null that has no type. Cast it to one.".formatted(field.name()));
      }
    }
    for (String name : target.partitionBy()) {
      if (!schema.contains(name)) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "there is no column '%s' to partition by. The columns are %s."
                .formatted(name, schema.names()));
      }
      Type type = schema.type(schema.indexOf(name));
      if (type.kind().isNested() || type.kind() == Type.Kind.BINARY) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "column '%s' is of type %s, which cannot be a partition. Partition by another column."
                .formatted(name, type));
      }
    }
    if (schema.size() <= target.partitionBy().size()) {
      throw WriteFailures.cannotWrite(
          target.table(), "a table needs a column that is not a partition column. Add one.");
    }
  }

  private static boolean lacksType(Type type) {
    return switch (type.kind()) {
      case NULL -> true;
      case ARRAY -> lacksType(((Type.ArrayOf) type).element());
      case MAP -> lacksType(((Type.MapOf) type).key()) || lacksType(((Type.MapOf) type).value());
      case STRUCT ->
          ((Type.Struct) type).fields().stream().anyMatch(field -> lacksType(field.type()));
      default -> false;
    };
  }

  static Column column(String name) {
    return col("`" + name.replace("`", "``") + "`");
  }

  /** Fails the write at the first row for which it is evaluated. */
  static Column refusal(String problem) {
    return raise_error(lit(WriteFailures.raised(problem)));
  }

  /** The rows, which fail at a partition value that would come back as null. */
  static Dataset<Row> guard(Dataset<Row> rows, Schema schema, WriteTarget target) {
    Map<String, Column> guarded = new HashMap<>();
    for (String partition : target.partitionBy()) {
      Field field = schema.field(schema.indexOf(partition));
      if (field.type().kind() == Type.Kind.STRING) {
        Column value = column(field.name());
        Column checked = value;
        for (String text : READ_AS_NULL) {
          String problem =
              "partition column '%s' holds %s, which Delta would turn into null. Replace it with null or another text."
                  .formatted(field.name(), text.isEmpty() ? "an empty text" : text);
          checked = when(value.equalTo(text), refusal(problem)).otherwise(checked);
        }
        guarded.put(field.name(), checked);
      }
    }
    return guarded.isEmpty() ? rows : rows.withColumns(guarded);
  }
}
