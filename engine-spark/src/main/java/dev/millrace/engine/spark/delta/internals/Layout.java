package dev.millrace.engine.spark.delta.internals;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.delta.NoMapping$;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.Protocol;
import org.apache.spark.sql.delta.util.JsonUtils;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A table's metadata and protocol actions, which one JSON object can carry. */
public final class Layout {
  private static final String MAPPING = "delta.columnMapping.mode";

  final Metadata metadata;
  final Protocol protocol;

  Layout(Metadata metadata, Protocol protocol) {
    this.metadata = metadata;
    this.protocol = protocol;
  }

  static Layout parse(String json) throws IOException {
    JsonNode actions = JsonUtils.mapper().readTree(json);
    return new Layout(
        (Metadata) action(actions, "metaData"), (Protocol) action(actions, "protocol"));
  }

  private static Action action(JsonNode actions, String kind) {
    return Action.fromJson(
        JsonUtils.mapper().createObjectNode().set(kind, actions.required(kind)).toString());
  }

  String json() throws IOException {
    ObjectNode actions = (ObjectNode) JsonUtils.mapper().readTree(metadata.json());
    return actions.setAll((ObjectNode) JsonUtils.mapper().readTree(protocol.json())).toString();
  }

  public StructType schema() {
    return metadata.schema();
  }

  /** The schema under the names that the files and the partition values have. */
  public StructType physicalSchema() {
    return isMapped() ? DeltaColumnMapping.renameColumns(schema()) : schema();
  }

  public List<String> partitionBy() {
    return asJava(metadata.partitionColumns());
  }

  public Map<String, String> properties() {
    return asJava(metadata.configuration());
  }

  public boolean isMapped() {
    return !metadata.columnMappingMode().equals(NoMapping$.MODULE$);
  }

  public Layout withColumns(StructType schema, List<String> partitionBy) {
    return with(metadata.description(), schema.json(), partitionBy, properties());
  }

  public Layout withProperties(Map<String, String> all) {
    return with(metadata.description(), metadata.schemaString(), partitionBy(), all);
  }

  public Layout withDescription(String description) {
    return with(description, metadata.schemaString(), partitionBy(), properties());
  }

  /** With column mapping on. Each column that is there keeps its name in the files. */
  public Layout mapped() {
    if (isMapped()) {
      return this;
    }
    return new Layout(
        DeltaColumnMapping.assignColumnIdAndPhysicalName(
            askingForMapping().metadata, metadata, true, false),
        protocol);
  }

  /** With a protocol and a column mapping that also serve the files of another version. */
  public Layout alsoServing(Layout other) {
    Map<String, String> all = new HashMap<>(properties());
    if (other.isMapped()) {
      all.put(MAPPING, other.metadata.columnMappingMode().name());
      all.put(
          "delta.columnMapping.maxColumnId",
          Long.toString(
              Math.max(other.metadata.columnMappingMaxId(), metadata.columnMappingMaxId())));
    }
    return new Layout(
        withProperties(all).metadata,
        other.protocol.canUpgradeTo(protocol)
            ? protocol
            : protocol.merge(ScalaCollections.seq(List.of(other.protocol))));
  }

  Layout askingForMapping() {
    Map<String, String> all = new HashMap<>(properties());
    all.put(MAPPING, "name");
    return withProperties(all);
  }

  private Layout with(
      @Nullable String description,
      String schema,
      List<String> partitionBy,
      Map<String, String> properties) {
    return new Layout(
        metadata.copy(
            metadata.id(),
            metadata.name(),
            description,
            metadata.format(),
            schema,
            ScalaCollections.seq(partitionBy),
            ScalaCollections.map(properties),
            metadata.createdTime().orElse(() -> Option.apply(System.currentTimeMillis()))),
        protocol);
  }
}
