package dev.millrace.engine.spark.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.Protocol;
import org.apache.spark.sql.delta.util.JsonUtils;
import org.jspecify.annotations.Nullable;

/** A table's metadata and protocol actions, which one JSON object can carry. */
record Layout(Metadata metadata, Protocol protocol) {
  static Layout of(Snapshot table) {
    return new Layout(table.metadata(), table.protocol());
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

  /** Null when the table has this layout already. */
  @Nullable String jsonUnlessOf(Snapshot table) throws IOException {
    if (table.version() >= 0 && equals(of(table))) {
      return null;
    }
    ObjectNode actions = (ObjectNode) JsonUtils.mapper().readTree(metadata.json());
    return actions.setAll((ObjectNode) JsonUtils.mapper().readTree(protocol.json())).toString();
  }
}
