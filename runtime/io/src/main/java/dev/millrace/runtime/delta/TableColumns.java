package dev.millrace.runtime.delta;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.runtime.parquet.StoredField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A table's columns, and where its files keep them.
 *
 * @param isMapped whether files know columns by other names than users do
 */
record TableColumns(
    Schema schema, List<StoredField> fields, boolean isMapped, Map<String, String> comments) {
  static TableColumns of(TableMetadata metadata) throws IOException {
    String mapping =
        metadata
            .properties()
            .getOrDefault("delta.columnMapping.mode", "none")
            .toLowerCase(Locale.ROOT);
    LogJson schema = LogJson.parse(metadata.schemaJson());
    StoredField row = field("", StoredField.BY_NAME, schema, "", mapping);
    if (!(row.type() instanceof Type.Struct struct)) {
      throw new IOException("the schema is not a struct");
    }
    Map<String, String> comments = new HashMap<>();
    for (LogJson field : schema.get("fields").elements()) {
      Optional.ofNullable(field.get("metadata").get("comment").textOrNull())
          .ifPresent(text -> comments.put(field.get("name").text(), text));
    }
    return new TableColumns(
        new Schema(struct.fields()), row.children(), !mapping.equals("none"), comments);
  }

  /** By column, the names in the files, unless they are those of the schema. */
  Map<String, String> ids() {
    Map<String, String> ids = new LinkedHashMap<>();
    for (int column = 0; isMapped && column < fields.size(); column++) {
      if (!id(fields.get(column)).equals(id(StoredField.of(schema.field(column))))) {
        ids.put(schema.field(column).name(), id(fields.get(column)));
      }
    }
    return ids;
  }

  private static String id(StoredField field) {
    return field.children().isEmpty()
        ? field.name()
        : field.name() + field.children().stream().map(TableColumns::id).toList();
  }

  private static StoredField field(
      String name, int id, LogJson type, String column, String mapping) {
    return switch (type.get("type").text()) {
      case "struct" -> struct(name, id, type.get("fields").elements(), mapping);
      case "array" -> {
        StoredField element =
            field("element", StoredField.BY_NAME, type.get("elementType"), column, mapping);
        yield new StoredField(name, id, Type.array(element.type()), List.of(element));
      }
      case "map" -> {
        StoredField key = field("key", StoredField.BY_NAME, type.get("keyType"), column, mapping);
        StoredField value =
            field("value", StoredField.BY_NAME, type.get("valueType"), column, mapping);
        yield new StoredField(name, id, Type.map(key.type(), value.type()), List.of(key, value));
      }
      case "udt" -> field(name, id, type.get("sqlType"), column, mapping);
      default -> new StoredField(name, id, simple(type.text(), column), List.of());
    };
  }

  private static StoredField struct(String name, int id, List<LogJson> declared, String mapping) {
    List<Field> fields = new ArrayList<>();
    List<StoredField> children = new ArrayList<>();
    for (LogJson field : declared) {
      String logical = field.get("name").text();
      LogJson physical = field.get("metadata").get("delta.columnMapping.physicalName");
      LogJson fieldId =
          mapping.equals("id")
              ? field.get("metadata").get("delta.columnMapping.id")
              : LogJson.MISSING;
      StoredField child =
          field(
              physical.isPresent() && !mapping.equals("none") ? physical.text() : logical,
              (int) fieldId.number(StoredField.BY_NAME),
              field.get("type"),
              logical,
              mapping);
      fields.add(new Field(logical, child.type()));
      children.add(child);
    }
    return new StoredField(name, id, new Type.Struct(fields), children);
  }

  private static Type simple(String name, String column) {
    int parameters = name.indexOf('(');
    return switch (parameters < 0 ? name : name.substring(0, parameters)) {
      case "integer" -> Type.INT;
      case "char", "varchar" -> Type.STRING;
      case "void" -> Type.NULL;
      case "boolean",
          "byte",
          "short",
          "long",
          "float",
          "double",
          "decimal",
          "string",
          "binary",
          "date",
          "timestamp",
          "timestamp_ntz" ->
          Type.parse(name);
      default ->
          throw new MillraceException(
              "column '" + column + "' has the type " + name + ", which is not supported");
    };
  }
}
