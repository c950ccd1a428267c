package dev.millrace.engine.spark.delta;

import dev.millrace.api.spi.TableChange;
import dev.millrace.api.spi.WriteTarget;
import dev.millrace.engine.spark.delta.internals.Layout;
import dev.millrace.engine.spark.delta.internals.TableSnapshot;
import dev.millrace.engine.spark.failure.WriteFailures;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Refuses writes that would break a feature which another Delta writer has given a table. Delta
 * itself enforces constraints, generated columns and append-only tables.
 */
final class TableRules {
  private static final String EXPLICIT_IDENTITY = "delta.identity.allowExplicitInsert";

  private TableRules() {}

  static void requireClustering(TableSnapshot table, Layout written, WriteTarget target) {
    if (!table.isClustered()) {
      return;
    }
    if (!target.partitionBy().isEmpty()) {
      throw WriteFailures.cannotWrite(
          target.table(), "it is clustered, so it cannot be partitioned. Leave partitionBy out.");
    }
    for (String column : table.clusteringColumns()) {
      List<String> path =
          CollectionConverters.asJava(UnresolvedAttribute.parseAttributeName(column));
      if (!hasColumn(written.schema(), path)) {
        throw WriteFailures.cannotWrite(
            target.table(),
            "it is clustered by '%s', which the rows lack. Keep that column, or change the table's CLUSTER BY."
                .formatted(column));
      }
    }
  }

  private static boolean hasColumn(DataType type, List<String> path) {
    return path.isEmpty()
        || (type instanceof StructType struct
            && struct.getFieldIndex(path.get(0)).isDefined()
            && hasColumn(struct.apply(path.get(0)).dataType(), path.subList(1, path.size())));
  }

  /**
   * The rows, which fail at a null in a column that Delta would fill in. A column that a transform
   * leaves out arrives here as nulls.
   */
  static Dataset<Row> guard(Dataset<Row> rows, Layout written, URI table) {
    Map<String, Column> guarded = new HashMap<>();
    for (StructField field : written.schema().fields()) {
      Metadata about = field.metadata();
      boolean isIdentity = about.contains(EXPLICIT_IDENTITY);
      if (isIdentity && !about.getBoolean(EXPLICIT_IDENTITY)) {
        throw WriteFailures.cannotWrite(
            table,
            "column '%s' is an identity column, whose values Millrace does not generate. Write to another dataset."
                .formatted(field.name()));
      }
      if (isIdentity || about.contains("CURRENT_DEFAULT")) {
        String problem =
            "column '%s' has %s, which Millrace does not fill in. Give every row a value for it."
                .formatted(field.name(), isIdentity ? "an identity" : "a default");
        guarded.put(
            field.name(),
            functions.coalesce(StorableRows.column(field.name()), StorableRows.refusal(problem)));
      }
    }
    return guarded.isEmpty() ? rows : rows.withColumns(guarded);
  }

  static void requireTracking(TableSnapshot table, TableChange change, URI location) {
    if (!table.exists()) {
      return;
    }
    boolean copiesRows = !change.add().isEmpty() && !change.remove().isEmpty();
    boolean changesPartOfAFile =
        switch (change.operation()) {
          case MERGE, DELETE -> copiesRows;
          case APPEND, OVERWRITE, RESTORE, REWRITE -> false;
        };
    boolean renumbersRows =
        switch (change.operation()) {
          case MERGE, DELETE, REWRITE -> copiesRows;
          case RESTORE -> !change.add().isEmpty();
          case APPEND, OVERWRITE -> false;
        };
    if (changesPartOfAFile) {
      refuseIfOn(
          table,
          "delta.enableChangeDataFeed",
          "its change data feed would show unchanged rows as changed",
          location);
    }
    if (renumbersRows) {
      refuseIfOn(
          table, "delta.enableRowTracking", "row tracking would give its rows new ids", location);
    }
  }

  private static void refuseIfOn(TableSnapshot table, String property, String harm, URI location) {
    if (Boolean.parseBoolean(table.layout().properties().get(property))) {
      throw WriteFailures.cannotWrite(
          location,
          "%s. Set the table's %s to false, or only append to it and overwrite it."
              .formatted(harm, property));
    }
  }
}
