package dev.millrace.engine.spark.delta;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Descriptions;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.delta.internals.FileWrite;
import dev.millrace.engine.spark.delta.internals.Layout;
import dev.millrace.engine.spark.delta.internals.TableSnapshot;
import dev.millrace.engine.spark.failure.WriteFailures;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The schema and partitioning that a table needs for new rows, or for an earlier version's. */
final class TableLayout {
  private static final String CONSTRAINT = "delta.constraints.";
  private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

  private TableLayout() {}

  static FileWrite prepare(TableSnapshot table, Schema rows, WriteTarget target) {
    FileWrite write = new FileWrite(table);
    StructType schema = SparkTypes.toSpark(rows);
    List<String> partitions =
        target.partitionBy().stream().map(name -> rows.field(rows.indexOf(name)).name()).toList();
    boolean needsMapping = rows.fields().stream().anyMatch(TableLayout::hasOddName);
    if (!table.exists()) {
      write.create(table.layout().withColumns(schema, partitions), needsMapping);
      return write;
    }
    Layout old = needsMapping ? table.layout().mapped() : table.layout();
    if (target.replacesSchema()) {
      StructType kept = KeptColumns.of(old.schema(), schema);
      if (!kept.equals(old.schema()) || !old.partitionBy().equals(partitions)) {
        write.change(old.withColumns(kept, partitions), true);
      }
    } else {
      requireSameColumns(old, rows, target);
      if (schema.length() > old.schema().length()) {
        write.change(withNewColumns(old, schema), false);
      }
    }
    return write;
  }

  /** The latest layout with an earlier one's columns and constraints. Column mapping stays on. */
  static Layout restored(Layout earlier, Layout latest) {
    Layout then = latest.isMapped() ? earlier.mapped() : earlier;
    Map<String, String> properties = new HashMap<>(latest.properties());
    properties.keySet().removeIf(key -> key.startsWith(CONSTRAINT));
    then.properties().entrySet().stream()
        .filter(property -> property.getKey().startsWith(CONSTRAINT))
        .forEach(constraint -> properties.put(constraint.getKey(), constraint.getValue()));
    return latest
        .withColumns(then.schema(), then.partitionBy())
        .withProperties(properties)
        .alsoServing(then);
  }

  static Layout described(Layout table, Descriptions descriptions) {
    StructField[] fields =
        Arrays.stream(table.schema().fields())
            .map(
                field ->
                    descriptions.columns().containsKey(field.name())
                        ? field.withComment(descriptions.columns().get(field.name()))
                        : field)
            .toArray(StructField[]::new);
    Layout commented = table.withColumns(new StructType(fields), table.partitionBy());
    return descriptions.table().isEmpty()
        ? commented
        : commented.withDescription(descriptions.table());
  }

  /** Files of another type than the table's would make it unreadable. */
  private static void requireSameColumns(Layout table, Schema rows, WriteTarget target) {
    Schema stored = SparkTypes.fromSpark(table.schema());
    for (int column = 0; column < stored.size(); column++) {
      Field field = stored.field(column);
      if (rows.indexOf(field.name()) != column || !rows.type(column).equals(field.type())) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "rows of (%s) cannot be added to a table of (%s).".formatted(rows, stored));
      }
    }
  }

  private static boolean hasOddName(Field field) {
    return NEEDS_MAPPING.matcher(field.name()).find() || hasOddName(field.type());
  }

  private static boolean hasOddName(Type type) {
    return switch (type.kind()) {
      case ARRAY -> hasOddName(((Type.ArrayOf) type).element());
      case MAP -> hasOddName(((Type.MapOf) type).key()) || hasOddName(((Type.MapOf) type).value());
      case STRUCT -> ((Type.Struct) type).fields().stream().anyMatch(TableLayout::hasOddName);
      default -> false;
    };
  }

  private static Layout withNewColumns(Layout table, StructType rows) {
    StructField[] fields =
        Stream.concat(
                Arrays.stream(table.schema().fields()),
                Arrays.stream(rows.fields()).skip(table.schema().length()))
            .toArray(StructField[]::new);
    return table.withColumns(new StructType(fields), table.partitionBy());
  }
}
