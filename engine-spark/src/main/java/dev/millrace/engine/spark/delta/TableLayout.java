package dev.millrace.engine.spark.delta;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Materializer;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.value.SparkTypes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.delta.NoMapping$;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.schema.SchemaMergingUtils;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Gives a transaction the schema and partitioning that its rows need. */
final class TableLayout {
  private static final String MAPPING = "delta.columnMapping.mode";
  private static final String CONSTRAINT = "delta.constraints.";
  private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

  private TableLayout() {}

  static void apply(OptimisticTransaction transaction, Schema rows, WriteTarget target) {
    Metadata old = transaction.metadata();
    StructType schema = SparkTypes.toSpark(rows);
    List<String> partitions =
        target.partitionBy().stream().map(name -> rows.field(rows.indexOf(name)).name()).toList();
    boolean startsMapping = !isMapped(old) && hasOddName(schema);
    if (transaction.readVersion() == Materializer.NO_TABLE) {
      Metadata first = withLayout(old, schema, partitions);
      transaction.updateMetadataForNewTable(startsMapping ? withMapping(first) : first);
    } else if (target.replacesSchema()) {
      if (!KeptColumns.of(old.schema(), schema).equals(old.schema())
          || !asJava(old.partitionColumns()).equals(partitions)) {
        evolve(
            transaction,
            startsMapping,
            base -> withLayout(base, KeptColumns.of(base.schema(), schema), partitions),
            true);
      }
    } else {
      requireSameColumns(old, rows, target);
      if (schema.length() > old.schema().length()) {
        evolve(transaction, startsMapping, base -> withNewColumns(base, schema), false);
      }
    }
  }

  /**
   * The latest layout with an earlier one's columns. Column mapping stays on, and the files of a
   * version from before it have each column under its own name.
   */
  static Layout restored(Layout earlier, Layout latest) {
    Metadata then = earlier.metadata();
    Metadata now = latest.metadata();
    if (!isMapped(then) && isMapped(now)) {
      then = DeltaColumnMapping.assignColumnIdAndPhysicalName(withMapping(then), then, true, false);
    }
    Map<String, String> properties = new HashMap<>(asJava(now.configuration()));
    properties.keySet().removeIf(key -> key.startsWith(CONSTRAINT));
    asJava(then.configuration())
        .forEach(
            (key, value) -> {
              if (key.startsWith(CONSTRAINT)) {
                properties.put(key, value);
              }
            });
    if (isMapped(then)) {
      properties.put(MAPPING, then.columnMappingMode().name());
      properties.put(
          "delta.columnMapping.maxColumnId",
          Long.toString(Math.max(then.columnMappingMaxId(), now.columnMappingMaxId())));
    }
    return new Layout(
        withConfiguration(
            withLayout(now, then.schema(), asJava(then.partitionColumns())), properties),
        earlier.protocol().canUpgradeTo(latest.protocol())
            ? latest.protocol()
            : latest.protocol().merge(ScalaCollections.seq(List.of(earlier.protocol()))));
  }

  private static boolean isMapped(Metadata table) {
    return !table.columnMappingMode().equals(NoMapping$.MODULE$);
  }

  /**
   * Delta turns column mapping on only in a commit that keeps the schema. The protocol has no such
   * rule, so both steps are worked out here and committed as one.
   */
  private static void evolve(
      OptimisticTransaction transaction,
      boolean startsMapping,
      UnaryOperator<Metadata> change,
      boolean overwrites) {
    Metadata old = transaction.metadata();
    if (startsMapping) {
      Metadata mapped =
          DeltaColumnMapping.assignColumnIdAndPhysicalName(withMapping(old), old, true, false);
      Metadata changed =
          DeltaColumnMapping.assignColumnIdAndPhysicalName(
              change.apply(mapped), mapped, false, overwrites);
      transaction.updateMetadata(changed, true);
    } else if (overwrites) {
      transaction.updateMetadataForTableOverwrite(change.apply(old));
    } else {
      transaction.updateMetadata(change.apply(old), false);
    }
  }

  /** Files of another type than the table's would make it unreadable. */
  private static void requireSameColumns(Metadata table, Schema rows, WriteTarget target) {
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

  private static boolean hasOddName(StructType schema) {
    return asJava(SchemaMergingUtils.explode(schema)).stream()
        .anyMatch(field -> NEEDS_MAPPING.matcher(field._2().name()).find());
  }

  private static Metadata withNewColumns(Metadata table, StructType rows) {
    StructField[] fields =
        Stream.concat(
                Arrays.stream(table.schema().fields()),
                Arrays.stream(rows.fields()).skip(table.schema().length()))
            .toArray(StructField[]::new);
    return withLayout(table, new StructType(fields), asJava(table.partitionColumns()));
  }

  private static Metadata withLayout(Metadata table, StructType schema, List<String> partitions) {
    return table.copy(
        table.id(),
        table.name(),
        table.description(),
        table.format(),
        schema.json(),
        ScalaCollections.seq(partitions),
        table.configuration(),
        table.createdTime().orElse(() -> Option.apply(System.currentTimeMillis())));
  }

  private static Metadata withMapping(Metadata table) {
    return withProperties(table, Map.of(MAPPING, "name"));
  }

  static Metadata withProperties(Metadata table, Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(asJava(table.configuration()));
    all.putAll(properties);
    return withConfiguration(table, all);
  }

  private static Metadata withConfiguration(Metadata table, Map<String, String> all) {
    return table.copy(
        table.id(),
        table.name(),
        table.description(),
        table.format(),
        table.schemaString(),
        table.partitionColumns(),
        ScalaCollections.map(all),
        table.createdTime());
  }
}
